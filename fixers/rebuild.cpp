#include "fixers/pieces.h"
#include "fixers/refit.h"
#include "geometry/islands.h"

namespace hullcheck {
namespace {

// The art that the failed colliders were meant to cover. If the body has no working collision, that is all of
// it. Otherwise it is the uncovered parts that the failed colliders touch. If they have no position, it is
// all the uncovered art, provided that this is a large share of the mesh.
TriangleList art_left_bare(const Body& body, const std::vector<size_t>& failed) {
  const Mesh& mesh = body.art->mesh();
  if (collision_bounds(body).isEmpty()) return every_triangle(mesh);
  if (std::ranges::any_of(body.colliders,
                          [](const Collider& c) { return c.cooked.ok() && c.solid() == nullptr; }))
    return {};
  const TriangleList uncovered = uncovered_triangles(body, failed);
  const Mesh bare = submesh(mesh, uncovered);
  Bounds place;
  for (const size_t collider : failed) place.extend(body.colliders[collider].cooked.bounds);
  constexpr double least_share = 0.1;
  constexpr double near = 0.05;  // m
  if (place.isEmpty())
    return surface_area(bare) > least_share * surface_area(mesh) ? uncovered : TriangleList{};
  TriangleList chosen;
  for (const TriangleList& part : connected_parts(bare)) {
    if (!bounds_of(submesh(bare, part).points).intersects(padded(place, near))) continue;
    for (const uint32_t i : part) chosen.push_back(uncovered[i]);
  }
  return chosen;
}

}  // namespace

Proposal rebuild_empty(const FixContext& context, const Finding& finding) {
  const Body& body = context.world[finding.body];
  if (body.art->empty() && collision_bounds(body).isEmpty())
    return {.summary = "there is no render mesh to rebuild it from"};
  const TriangleList bare = art_left_bare(body, finding.colliders);
  if (bare.empty())
    return {replace_with(context, finding.body, finding.colliders, {}),
            "Remove it: the other colliders cover the mesh"};

  Proposal proposal = refit(context, finding.body, finding.colliders, *body.art, bare);
  if (proposal.changes.empty()) return proposal;
  proposal.summary = "Rebuild from the mesh as " + proposal.summary;
  if (body.art->frame().size.z() < context.rules[limit::plate_thickness] && body.role != Role::dynamic) {
    proposal.doubt = "the art is flat, so the collision will stick out from it";
  }
  return proposal;
}

}  // namespace hullcheck
