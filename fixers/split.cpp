#include "fixers/refit.h"
#include "rules/twins.h"

namespace hullcheck {
namespace {

Proposal split_along_art(const FixContext& context, size_t index, const std::vector<size_t>& old) {
  const Body& body = context.asset.bodies[index];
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
  if (!proposal.edits.empty())
    proposal.summary = triangles.empty() ? "Remove it: the other colliders cover the mesh"
                                         : "Split into " + proposal.summary;
  return proposal;
}

}  // namespace

Proposal split_collider(const FixContext& context, const Finding& finding) {
  return split_along_art(context, finding.body, finding.colliders);
}

// A collider that is the body's whole collision follows the art. One of several follows its own mesh,
// which alone says what part of the art it was for.
Proposal make_convex(const FixContext& context, const Finding& finding) {
  const Body& body = context.asset.bodies[finding.body];
  if (!body.art->empty() && !body.shares_collision && finding.colliders.size() == body.colliders.size())
    return split_collider(context, finding);
  const Art source(body.colliders[finding.colliders.front()].shape.mesh);
  Proposal proposal = refit(context, finding.body, finding.colliders, source, every_triangle(source.mesh()));
  if (!proposal.edits.empty()) proposal.summary = "Split into " + proposal.summary;
  return proposal;
}

Proposal split_swallower(const FixContext& context, const Finding& finding) {
  const size_t outer = finding.other_body.value_or(finding.body);
  const Solids inner = blocking_solids(context.asset.bodies[finding.body]);
  const std::vector<Collider>& colliders = context.asset.bodies[outer].colliders;
  std::vector<size_t> culprits;
  for (size_t i = 0; i < colliders.size(); ++i) {
    const auto holds_much_of = [&](const Solid* solid) {
      return volume_of(intersection(*colliders[i].solid(), *solid)) > 0.1 * solid->volume;
    };
    if (colliders[i].solid() != nullptr && !colliders[i].trigger && std::ranges::any_of(inner, holds_much_of))
      culprits.push_back(i);
  }
  return split_along_art(context, outer, culprits);
}

}  // namespace hullcheck
