// Fixers that keep a collider's place, and change its form.
#include "fixers/pieces.h"
#include "fixers/refit.h"
#include "geometry/primitive_fit.h"

namespace hullcheck {

Proposal simplify_hull(const FixContext& context, const Finding& finding) {
  constexpr double most_corners = 160;  // Round to within about 2% of the radius.
  const Solid& dense = *context.asset.bodies[finding.body].colliders[finding.colliders.front()].solid();
  // From its own corners: cut down from outside, it would stand further off the art.
  const Solid simple = coarsened(
      dense, static_cast<size_t>(std::clamp(0.75 * finding.measured.at("limit"), 4.0, most_corners)));
  Proposal proposal{.summary = fmt::format("Simplify to {} vertices", simple.surface.points.size())};
  for (const size_t twin : finding.colliders)
    proposal.edits.push_back({Edit::Action::replace, finding.body, twin, hull_shape(simple)});
  return proposal;
}

Proposal refit_primitive(const FixContext& context, const Finding& finding) {
  // Further from its kind than these, the modelled shape is what was meant.
  constexpr double least_box_fill = 0.75;
  constexpr double most_out_of_round = 0.15;
  Proposal proposal;
  for (const size_t index : finding.colliders) {
    const Collider& collider = context.asset.bodies[finding.body].colliders[index];
    const Solid& solid = *collider.solid();
    Shape shape = hull_shape(capped_hull(solid.surface.points, context.settings).value_or(solid));
    const double radius = solid.bounds.sizes().maxCoeff() / 2;
    // A sheared box has two equally tight fits, and the one that is square to the art is the one that was
    // meant.
    const Art& art = *context.asset.bodies[finding.body].art;
    Box box = tightest_box(solid);
    if (const Box square = box_around(solid.surface.points, art.empty() ? box.axes : art.frame().axes);
        square.volume() < 1.05 * box.volume())
      box = square;
    if (collider.shape.kind == ShapeKind::box && solid.volume > least_box_fill * box.volume())
      shape = box_shape(box);
    if (collider.shape.kind == ShapeKind::sphere && sphere_error(solid.surface.points) < most_out_of_round) {
      shape = round_shape(ShapeKind::sphere, {solid.bounds.center(), solid.bounds.center(), radius, radius});
    }
    if (collider.cooked.round) shape = round_shape(collider.shape.kind, *collider.cooked.round);
    proposal.summary = finding.colliders.size() > 1 ? "Give each shape a node of its own"
                                                    : fmt::format("Refit as a {}", name_of(shape.kind));
    if (finding.colliders.size() > 1) proposal.edits.push_back({Edit::Action::remove, finding.body, index});
    proposal.edits.push_back({finding.colliders.size() > 1 ? Edit::Action::add : Edit::Action::replace,
                              finding.body, index, shape});
  }
  return proposal;
}

Proposal generate_collision(const FixContext& context, const Finding& finding) {
  if (!context.settings.generate) return {};
  const Art& art = *context.asset.bodies[finding.body].art;
  if (art.empty()) return {.summary = "its render mesh cannot be read"};
  Proposal proposal = refit(context, finding.body, {}, art, every_triangle(art.mesh()));
  if (!proposal.edits.empty()) proposal.summary = "Generate " + proposal.summary;
  return proposal;
}

}  // namespace hullcheck
