// Fixers for what a character or a car runs into on its way.
#include "fixers/pieces.h"
#include "fixers/refit.h"
#include "geometry/split/stairs.h"

namespace hullcheck {
namespace {

// Cuts the doorway out of a solid, and returns the parts beside, above and below the opening.
std::vector<Solid> round_the_way(const Solid& solid, const Doorway& way) {
  constexpr double thinnest = 0.03;  // m; a thinner sliver is not worth a collider
  const Vec3 across = way.across();
  const std::array<Plane, 4> sides{{{across, across.dot(way.sill) + way.width / 2},
                                    {-across, way.width / 2 - across.dot(way.sill)},
                                    {up, way.sill.y() + way.height},
                                    {-up, -way.sill.y()}}};
  std::vector<Solid> parts;
  Polyhedron rest = polyhedron_of(solid);
  for (const Plane& side : sides) {
    const std::optional<Solid> part = make_solid(corners_of(clipped(rest, side.flipped())));
    if (part && extent_along(part->surface.points, side.normal).length() >= thinnest) parts.push_back(*part);
    rest = clipped(std::move(rest), side);
  }
  return parts;
}

}  // namespace

Proposal reopen(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  const auto& way = std::get<Doorway>(finding.diagnosis);
  Proposal proposal{.summary = "Cut the opening out"};
  for (const size_t i : finding.colliders) {
    const Solid* solid = body.colliders[i].solid();
    // Cutting right through a collider that is much deeper than the doorway would open the far wall too.
    constexpr double most_beyond = 0.5;  // m
    if (solid == nullptr ||
        extent_along(solid->surface.points, way.along).length() > way.depth + 2 * most_beyond)
      return split_along_art(context, finding.body, finding.colliders);
    const std::vector<Solid> own = round_the_way(*solid, way);
    for (const Solid& piece : own)
      proposal.changes.push_back(
          {&piece == own.data() ? Action::replace : Action::add, finding.body, i, shape_of(piece)});
    if (own.empty()) proposal.changes.push_back({Action::remove, finding.body, i});
    // A collider that lies wholly within the opening was put there to block it.
    if (own.empty() || body.is_set_up_in_editor) proposal.doubt = "the opening may be blocked on purpose";
  }
  // The piece over the opening may be narrower than the opening, so widen it to reach both jambs.
  const std::vector<Change> cut = proposal.changes;
  for (Change& change : proposal.changes) {
    const Interval height = extent_along(change.shape.mesh.points, up);
    if (change.action == Action::remove || std::abs(height.low - way.sill.y() - way.height) > 1e-3) continue;
    std::vector<Vec3> points = change.shape.mesh.points;
    for (const Vec3& point : change.shape.mesh.points) {
      for (const double side : {-way.width / 2, way.width / 2})
        points.emplace_back(point + (side - way.across().dot(point - way.sill)) * way.across());
    }
    const auto is_another_lintel = [&](const Change& other) {
      return other.action != Action::remove &&
             std::abs(extent_along(other.shape.mesh.points, up).low - height.low) < 1e-3;
    };
    if (std::ranges::count_if(cut, is_another_lintel) > 1)
      return split_along_art(context, finding.body, finding.colliders);
    if (const std::optional<Solid> wide = make_solid(points)) change.shape = shape_of(*wide);
  }
  return proposal;
}

Proposal lay_ramp(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  const auto& flight = std::get<Flight>(finding.diagnosis);
  const Ramp ramp = ramp_over(flight, context.rules.character);
  const auto is_beyond = [&](const Vec3& point) {
    return std::ranges::any_of(ramp.footprint, [&](const Plane& side) { return side.height(point) > 0; });
  };
  for (const size_t i : finding.colliders) {
    const Solid* solid = body.colliders[i].solid();
    if (solid == nullptr || std::ranges::any_of(solid->surface.points, is_beyond))
      return {.summary = "the collider covers more than the stairs; give the stairs a separate collider"};
  }
  const std::optional<Solid> whole = make_solid(ramp_corners(body.art->mesh(), ramp));
  if (!whole) return {.summary = "the steps could not be separated from the rest of the mesh"};
  return {replace_with(context, finding.body, finding.colliders,
                       {coarsened(*whole, context.settings.max_vertices)}),
          fmt::format("Lay one ramp, at {:.0f}°", ramp.slope())};
}

Proposal make_flush(const FixContext& context, const Finding& finding) {
  const size_t collider = finding.colliders.front();
  const Solid& solid = *context.world[finding.body].colliders[collider].solid();
  const Plane& flush = std::get<Ledge>(finding.diagnosis).flush;
  const double now = extent_along(solid.surface.points, flush.normal).high;
  std::vector<Vec3> points = corners_of(clipped(polyhedron_of(solid), flush));
  for (const Vec3& point : solid.surface.points) {
    if (now < flush.offset && flush.normal.dot(point) > now - 2e-3)
      points.emplace_back(point - flush.height(point) * flush.normal);
  }
  const std::optional<Solid> moved = capped_hull(points, context.settings);
  if (!moved) return {.summary = "making the collider flush would leave nothing of it"};
  return {{{Action::replace, finding.body, collider, shape_of(*moved)}}, "Make it flush with its neighbour"};
}

}  // namespace hullcheck
