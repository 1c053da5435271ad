// Fixers that keep a collider's place, and change its form.
#include "fixers/pieces.h"
#include "geometry/primitive_fit.h"

namespace hullcheck {
namespace {

// The box that the artist meant. That is the art's bounding box, if the solid is a sheared copy of it, or
// else a box barely larger than the solid. Any other box would add collision that the artist did not model.
std::optional<Box> box_meant_by(const Solid& solid, const Art& art) {
  constexpr double nearly = 0.05;           // Of the volume.
  constexpr double most_sheared_off = 0.3;  // Of the union; a lean of about 35 degrees.
  if (!art.empty() && std::abs(solid.volume / art.frame().volume() - 1) < nearly) {
    const std::optional<Solid> own = make_solid(box_mesh(art.frame()).points);
    if (own && intersection_over_union(*own, solid) > 1 - most_sheared_off) return art.frame();
  }
  const Box tight = tightest_box(solid);
  return tight.volume() < (1 + nearly) * solid.volume ? std::optional(tight) : std::nullopt;
}

}  // namespace

Proposal simplify_hull(const FixContext& context, const Finding& finding) {
  constexpr double most_corners = 160;  // Round to within about 2% of the radius.
  const Solid& dense = *context.world[finding.body].colliders[finding.colliders.front()].solid();
  // Keep a subset of the hull's vertices. An enclosing hull would stick out further from the art.
  const Solid simple = coarsened(
      dense, static_cast<size_t>(std::clamp(0.75 * context.rules[limit::hull_vertices], 4.0, most_corners)));
  Proposal proposal{.summary = fmt::format("Simplify to {} vertices", simple.surface.points.size())};
  for (const size_t twin : finding.colliders)
    proposal.changes.push_back({Action::replace, finding.body, twin, hull_shape(simple)});
  return proposal;
}

Proposal refit_primitive(const FixContext& context, const Finding& finding) {
  // Further from round than this, the modelled shape is what was meant.
  constexpr double most_out_of_round = 0.15;
  Proposal proposal;
  for (const size_t index : finding.colliders) {
    const Collider& collider = context.world[finding.body].colliders[index];
    const Solid& solid = *collider.solid();
    Shape shape = hull_shape(capped_hull(solid.surface.points, context.settings).value_or(solid));
    const double radius = solid.bounds.sizes().maxCoeff() / 2;
    if (collider.shape.kind == ShapeKind::box) {
      if (const std::optional<Box> box = box_meant_by(solid, *context.world[finding.body].art))
        shape = box_shape(*box);
    }
    // The engine makes a capsule of any mesh with that name, so either the name or the mesh may be what was
    // meant.
    if (collider.shape.kind == ShapeKind::capsule && !collider.cooked.round)
      proposal.doubt =
          "the collider is named as a capsule but modelled as another shape, and this fix keeps the modelled "
          "shape";
    if (collider.shape.kind == ShapeKind::sphere && sphere_error(solid.surface.points) < most_out_of_round) {
      shape = round_shape(ShapeKind::sphere, {solid.bounds.center(), solid.bounds.center(), radius, radius});
    }
    if (collider.cooked.round) shape = round_shape(collider.shape.kind, *collider.cooked.round);
    proposal.summary = finding.colliders.size() > 1 ? "Give each shape a node of its own"
                                                    : fmt::format("Refit as a {}", name_of(shape.kind));
    if (finding.colliders.size() > 1) proposal.changes.push_back({Action::remove, finding.body, index});
    proposal.changes.push_back(
        {finding.colliders.size() > 1 ? Action::add : Action::replace, finding.body, index, shape});
  }
  return proposal;
}

}  // namespace hullcheck
