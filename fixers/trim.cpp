#include "fixers/trim.h"

#include "fixers/pieces.h"
#include "geometry/width.h"

namespace hullcheck {
namespace {

bool can_be_trimmed(const Collider& collider) {
  return collider.solid() != nullptr && collider.blocks() && collider.shape.kind != ShapeKind::mesh &&
         collider.nature != Nature::art_itself;
}

// How far the solid's face along `outward` stands beyond all the art inside the solid.
double overhang(const Solid& solid, const Art& art, const Vec3& outward) {
  constexpr double inset = 1e-3;  // m; leaves out art that only touches the solid's other sides
  Interval covered;
  for (const Triangle& triangle : art.mesh().triangles) {
    const Corners corners = art.mesh().corners(triangle);
    if (!bounds_of(corners).intersects(solid.bounds)) continue;
    Polygon inside(corners.begin(), corners.end());
    for (const Plane& side : solid.planes) {
      if (side.normal.dot(outward) < 0.9) inside = clipped(inside, {side.normal, side.offset - inset});
    }
    for (const Vec3& point : inside) covered.extend(outward.dot(point));
  }
  // With no art strictly inside, the solid's sides lie on the art's: a box on a box.
  if (covered.empty()) covered = extent_along(art.mesh().points, outward);
  return std::max(extent_along(solid.surface.points, outward).high - covered.high, 0.0);
}

// The most that can come off without leaving a thin collider.
double spare_depth(const Solid& solid, const Vec3& outward, const FixContext& context) {
  return std::max(
      extent_along(solid.surface.points, outward).length() - 1.2 * context.rules[limit::plate_thickness],
      0.0);
}

void cut_back(TrimSide& side, size_t index, const Vec3& outward, double depth, const FixSettings& settings) {
  if (depth < 1e-5) return;
  Solid& solid = side.solids[index];
  const Plane cut{outward, extent_along(solid.surface.points, outward).high - depth};
  solid = capped_hull(corners_of(clipped(polyhedron_of(solid), cut)), settings).value_or(solid);
  side.trimmed[index] = true;
}

}  // namespace

double trim_apart(TrimSide& a, TrimSide& b, double into_art, const FixContext& context) {
  constexpr double harmless = 5e-4;  // m; resting contact
  double left = 0;
  for (size_t i = 0; i < a.solids.size(); ++i) {
    for (size_t j = 0; j < b.solids.size(); ++j) {
      if (!a.solids[i].bounds.intersects(b.solids[j].bounds)) continue;
      const auto [depth, direction] = penetration(a.solids[i], b.solids[j]);
      if (depth < harmless) continue;
      const double wanted = depth + context.settings.clearance;
      const double spare_b = spare_depth(b.solids[j], -direction, context);
      const double off_a = std::min(
          {wanted, overhang(a.solids[i], a.art, direction), spare_depth(a.solids[i], direction, context)});
      const double off_b =
          std::min({wanted - off_a, overhang(b.solids[j], b.art, -direction) + into_art, spare_b});
      left = std::max(left, depth - off_a - off_b);
      cut_back(a, i, direction, off_a, context.settings);
      cut_back(b, j, -direction, off_b, context.settings);
    }
  }
  return left;
}

Proposal trim_contact(const FixContext& context, const Finding& finding) {
  const size_t other = finding.other_body.value_or(finding.body);
  TrimSide own = trim_side(context.world[finding.body]);
  TrimSide theirs = trim_side(context.world[other]);
  if (std::get<Overlap>(finding.diagnosis).of_the_art) return {.summary = art_overlaps};
  if (trim_apart(own, theirs, 0, context) > context.rules[limit::start_overlap] / 2)
    return {.summary =
                "trimming that far would uncover the mesh or leave a thin collider; move the prop clear"};
  Proposal proposal;
  add_trim_changes(context.world, finding.body, own, proposal.changes);
  add_trim_changes(context.world, other, theirs, proposal.changes);
  const auto is_a_barrier = [&](const Change& change) {
    return context.world[change.body].is_set_up_in_editor && context.world[change.body].art->empty();
  };
  if (std::ranges::any_of(proposal.changes, is_a_barrier))
    proposal.doubt = "this fix trims an invisible barrier, which has no mesh to show where it should end";
  proposal.summary =
      proposal.changes.empty() ? "these colliders cannot be trimmed" : "Trim the faces in contact";
  return proposal;
}

TrimSide trim_side(const Body& body) {
  std::vector<Solid> solids;
  for (const Collider& collider : body.colliders) {
    if (can_be_trimmed(collider)) solids.push_back(*collider.solid());
  }
  return {*body.art, std::move(solids)};
}

void add_trim_changes(const World& world, size_t body, const TrimSide& side, Changes& changes) {
  const std::vector<Collider>& colliders = world[body].colliders;
  for (size_t collider = 0, solid = 0; collider < colliders.size(); ++collider) {
    if (!can_be_trimmed(colliders[collider])) continue;
    if (side.trimmed[solid])
      changes.push_back({Action::replace, body, collider, shape_of(side.solids[solid])});
    ++solid;
  }
}

}  // namespace hullcheck
