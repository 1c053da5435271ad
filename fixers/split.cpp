#include "fixers/refit.h"
#include "fixers/trim.h"
#include "geometry/burial.h"
#include "rules/twins.h"

namespace hullcheck {
namespace {

// If a checkbox in the editor can make the mesh convex, that is the smallest change, provided that the hull
// fits.
std::optional<Proposal> own_hull(const FixContext& context, const Finding& finding) {
  constexpr double most_blocked = 0.05;  // Of the free space, as for a split.
  const Body& body = context.world[finding.body];
  const Mesh& mesh = body.colliders[finding.colliders.front()].shape.mesh;
  const std::optional<Solid> hull = make_solid(mesh.points);
  if (!hull || hull->surface.points.size() > context.rules[limit::hull_vertices]) return std::nullopt;
  const Art source(mesh);
  const Fit fit = measure_fit(source, {&*hull});
  // Nothing fits into the corners round a ball or a bottle, though they are all the free space that it has.
  constexpr double slight = 0.1;  // Of the hull's volume.
  const bool is_nearly_convex = open_share(source, *hull) < slight;
  if (fit.blocked > most_blocked && !is_nearly_convex) return std::nullopt;
  Proposal proposal{.summary = "Make it convex", .fit = is_nearly_convex ? std::nullopt : std::optional(fit)};
  for (const size_t twin : finding.colliders)
    proposal.changes.push_back({Action::replace, finding.body, twin, hull_shape(*hull)});
  return proposal;
}

}  // namespace

Proposal split_along_art(const FixContext& context, size_t index, const std::vector<size_t>& old) {
  const Body& body = context.world[index];
  if (body.art->empty()) return {.summary = "its render mesh could not be read"};
  TriangleList triangles = uncovered_triangles(body, old);
  // Art that the old colliders left out, such as leaves or a handle, stays out.
  const Mesh& mesh = body.art->mesh();
  std::erase_if(triangles, [&](uint32_t i) {
    constexpr double near = 0.1;  // m
    const Bounds bounds = padded(bounds_of(mesh.corners(mesh.triangles[i])), near);
    return std::ranges::none_of(
        old, [&](size_t collider) { return body.colliders[collider].cooked.bounds.intersects(bounds); });
  });
  Proposal proposal = refit(context, index, old, *body.art, triangles);
  if (!proposal.changes.empty())
    proposal.summary = triangles.empty() ? "Remove it: the other colliders cover the mesh"
                                         : "Split into " + proposal.summary;
  const auto fills_open_art = [&](size_t collider) {
    constexpr double much = 0.2;  // Of the collider's volume.
    const Solid* solid = body.colliders[collider].solid();
    return solid != nullptr &&
           free_share(body.art->free_space(), *solid) - open_share(*body.art, *solid) > much;
  };
  if (std::ranges::any_of(old, fills_open_art))
    proposal.doubt = "the mesh is not closed, so this fix may hollow out what is meant to be solid";
  const auto is_raised = [&](size_t collider) {
    constexpr double well_above = 0.4;  // m
    Eigen::Index vertical = 0;
    body.art->frame().axes.row(1).cwiseAbs().maxCoeff(&vertical);
    const Vec3 top =
        body.art->frame().axes.col(vertical) * (body.art->frame().axes(1, vertical) < 0 ? -1 : 1);
    return extent_along(body.colliders[collider].shape.mesh.points, top).high >
           extent_along(mesh.points, top).high + well_above;
  };
  if (std::ranges::any_of(old, is_raised))
    proposal.doubt = "the collider is much taller than its mesh, perhaps to block jumps or lines of sight";
  // A collider round an empty frame may be for glass that something else draws.
  constexpr double all_but_empty = 0.02;  // Of its volume.
  if (body.is_set_up_in_editor && proposal.fit && old.size() == 1 && body.role != Role::dynamic &&
      body.colliders[old.front()].solid() != nullptr &&
      free_share(body.art->free_space(), *body.colliders[old.front()].solid()) > 1 - all_but_empty)
    proposal.doubt = "the collider contains hardly any mesh, so it may be a deliberate barrier";
  return proposal;
}

Proposal split_collider(const FixContext& context, const Finding& finding) {
  return split_along_art(context, finding.body, finding.colliders);
}

// If the collider is the body's only collision, the pieces follow the art. Otherwise they follow the
// collider's mesh, because nothing else says which part of the art it was for.
Proposal make_convex(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  if (std::optional<Proposal> ticked = body.prefers_boxes ? own_hull(context, finding) : std::nullopt)
    return *ticked;
  if (!body.art->empty() && !body.shares_collision && finding.colliders.size() == body.colliders.size())
    return split_collider(context, finding);
  const Art source(body.colliders[finding.colliders.front()].shape.mesh);
  Proposal proposal = refit(context, finding.body, finding.colliders, source, every_triangle(source.mesh()));
  if (!proposal.changes.empty()) proposal.summary = "Split into " + proposal.summary;
  return proposal;
}

Proposal split_swallower(const FixContext& context, const Finding& finding) {
  if (std::get<Overlap>(finding.diagnosis).of_the_art) return {.summary = art_overlaps};
  const size_t outer = finding.other_body.value_or(finding.body);
  const Solids inner = blocking_solids(context.world[finding.body]);
  const std::vector<Collider>& colliders = context.world[outer].colliders;
  std::vector<size_t> culprits;
  for (size_t i = 0; i < colliders.size(); ++i) {
    const auto holds_much_of = [&](const Solid* solid) {
      return volume_of(intersection(*colliders[i].solid(), *solid)) > 0.1 * solid->volume;
    };
    if (colliders[i].solid() != nullptr && colliders[i].blocks() && std::ranges::any_of(inner, holds_much_of))
      culprits.push_back(i);
  }
  return split_along_art(context, outer, culprits);
}

}  // namespace hullcheck
