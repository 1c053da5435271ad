#include "fixers/pieces.h"
#include "geometry/art_measures.h"
#include "geometry/width.h"

namespace hullcheck {
namespace {

// Grows the collider along its `axes` thinnest axes.
Proposal thicken(const FixContext& context, const Finding& finding, int axes, double thickness) {
  const Body& body = context.asset.bodies[finding.body];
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
  const double limit = finding.measured.at("limit");
  // Any nearer the limit, and the next export could bring the finding back.
  constexpr double least_margin = 1.2;
  if (!thick || least_width(*thick).size < least_margin * limit)
    return {.summary = "its neighbours leave no room to thicken it"};

  Proposal proposal{.summary = fmt::format("Thicken to {}", format_length(least_width(*thick).size))};
  for (const size_t twin : finding.colliders)
    proposal.edits.push_back({Edit::Action::replace, finding.body, twin, shape_of(*thick)});
  remove_swallowed(context, finding.body, {*thick}, proposal.edits);
  if (art_depth < limit - 1e-5 && body.role != Role::dynamic) {
    proposal.doubt = "the art is that thin too, so the collision will stand proud of it";
  }
  return proposal;
}

}  // namespace

Proposal thicken_rod(const FixContext& context, const Finding& finding) {
  return thicken(context, finding, 2, rod_target(context));
}

Proposal thicken_plate(const FixContext& context, const Finding& finding) {
  return thicken(context, finding, 1, plate_target(context));
}

}  // namespace hullcheck
