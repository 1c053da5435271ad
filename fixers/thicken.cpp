#include "fixers/pieces.h"
#include "geometry/art_measures.h"
#include "geometry/width.h"

namespace hullcheck {
namespace {

// A round shape stays round if an editor defines it by radius and height: a rod grows fatter, and a disc
// taller.
std::optional<Shape> thick_round(const Shape& thin, const Solid& thick, bool is_a_rod, double thickness) {
  if (!thin.round) return std::nullopt;
  Round round = *thin.round;
  const Vec3 axis = (round.top - round.bottom).normalized();
  if (is_a_rod) {
    const double growth = std::max(thickness / 2 - round.top_radius, 0.0);
    const double shortening =
        thin.kind == ShapeKind::cylinder ? 0 : std::min(growth, (round.top - round.bottom).norm() / 2);
    const Vec3 shift = (thick.centre - round.bottom) - axis * axis.dot(thick.centre - round.bottom);
    round = {round.bottom + shift + shortening * axis, round.top + shift - shortening * axis,
             round.bottom_radius + growth, round.top_radius + growth};
  } else {
    const Interval extent = extent_along(thick.surface.points, axis);
    round.bottom += (extent.low - axis.dot(round.bottom)) * axis;
    round.top += (extent.high - axis.dot(round.top)) * axis;
  }
  return round_shape(thin.kind, round);
}

// Grows the collider along its `axes` thinnest axes.
Proposal thicken(const FixContext& context, const Finding& finding, int axes, double thickness,
                 double least) {
  const Body& body = context.world[finding.body];
  const Solid& thin = *body.colliders[finding.colliders.front()].solid();
  const Surroundings surroundings = surroundings_of(context, finding.body);
  Box box = thinnest_box(thin);
  std::vector<Vec3> points = thin.surface.points;
  double art_depth = 0;
  for (int axis = 0; axis < axes; ++axis) {
    const Interval art = art_depth_at(*body.art, thin, box);
    art_depth = std::max(art_depth, art.length());
    points = drawn_out(points, box.axes.col(0), art, thickness, surroundings);
    box = box_around(thin.surface.points, axes_from(box.axes.col(1), box.axes.col(0)));
  }
  const std::optional<Solid> thick = capped_hull(points, context.settings);
  if (!thick)
    return {
        .summary =
            "the collider is so far from the origin that the file cannot store so small a shape precisely"};
  // Any nearer the limit, and the next export could bring the finding back.
  constexpr double least_margin = 1.2;
  if (least_width(*thick).size < least_margin * least)
    return {.summary = "its neighbours leave no room to thicken it"};

  Proposal proposal{.summary = fmt::format("Thicken to {}", format_length(least_width(*thick).size))};
  const Shape& old = body.colliders[finding.colliders.front()].shape;
  const std::optional<Shape> round =
      body.is_set_up_in_editor ? thick_round(old, *thick, axes == 2, thickness) : std::nullopt;
  const Shape shape = round                ? *round
                      : body.prefers_boxes ? box_shape(thinnest_box(*thick))
                                           : shape_of(*thick);
  for (const size_t twin : finding.colliders)
    proposal.changes.push_back({Action::replace, finding.body, twin, shape});
  remove_swallowed(context, finding.body, {*thick}, proposal.changes);
  if (art_depth < least - modelling_slack && body.role != Role::dynamic) {
    proposal.doubt = "the art is thin too, so the collision will stick out from it";
  }
  return proposal;
}

}  // namespace

Proposal thicken_rod(const FixContext& context, const Finding& finding) {
  return thicken(context, finding, 2, rod_target(context), context.rules[limit::rod_thickness]);
}

Proposal thicken_plate(const FixContext& context, const Finding& finding) {
  return thicken(context, finding, 1, plate_target(context), context.rules[limit::plate_thickness]);
}

}  // namespace hullcheck
