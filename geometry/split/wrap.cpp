#include "geometry/split/wrap.h"

#include "geometry/simplify.h"
#include "geometry/split/price.h"

namespace hullcheck::split {
namespace {

// Simplifies the hull, but keeps the original if it has only a few more corners than the simplified form.
Solid small_hull(const Solid& hull, const Box& box, size_t most_corners) {
  constexpr double least_bevel = 0.015;  // m; a smaller bevel adds corners that only make editing harder
  constexpr size_t hardly_more = 4;
  Solid simple = simplified_outward(hull, box, most_corners, least_bevel);
  if (hull.surface.points.size() <= std::min(most_corners, simple.surface.points.size() + hardly_more))
    return hull;
  return simple;
}

// A box suits a bevelled block or a slim round leg, but not a round table top, whose corners would stick out.
bool box_fits(const Box& box, const Solid& hull, double extra_waste, double bevel_waste, double prop_size) {
  double overhang = 0;
  for (const Vec3& corner : box_mesh(box).points) overhang = std::max(overhang, height_above(hull, corner));
  const double fill = hull.volume / box.volume();
  // Corners that stick out by less than the ball's radius block no free space. A small prop such as a mug
  // needs a tighter limit, because they would still be obvious.
  if (overhang < std::min(ball_radius, prop_size / 20))
    return fill > 0.5 && extra_waste < hull_charge + bevel_waste;
  constexpr double more_than_round = 0.82;  // A cylinder fills 79% of its box.
  return fill > more_than_round && extra_waste < least_piece_worth;
}

}  // namespace

double Wrapper::waste_of(const std::vector<Vec3>& piece) const {
  const std::optional<Solid> in_grid = make_solid(transformed(Mesh{piece}, space_.to_grid).points);
  return in_grid ? waste_.of(*in_grid) : 0;
}

std::vector<Vec3> Wrapper::wrap(const Patch& group) {
  for (const auto& [envelope, piece] : made_) {
    if (!waste_.is_a_copy(group.envelope, envelope)) continue;
    const Vec3 shift = space_.to_world.linear() * (group.envelope.bounds().min() - envelope.bounds().min());
    return transformed(Mesh{piece}, Transform(Eigen::Translation3d(shift))).points;
  }
  return made_.emplace_back(group.envelope, wrap_anew(group)).second;
}

std::vector<Vec3> Wrapper::wrap_anew(const Patch& group) const {
  std::vector<Vec3> points = corners_of(group.polygons);
  const Box upright = box_around(points, Mat3::Identity());
  for (Vec3& point : points) point = space_.to_world * point;
  const std::optional<Solid> hull = make_solid(points);
  if (!hull && !budget_.only_boxes) return points;

  Box box{space_.to_world * upright.centre, space_.to_world.linear() / space_.cell_size,
          upright.size * space_.cell_size};
  if (!hull) {
    const Box flat = box_around(points, flat_axes(points));
    return box_mesh(box.size.minCoeff() < ball_radius / 10 ? box : flat).points;
  }
  constexpr double clearly_smaller = 0.85;  // A box along the prop's axes is easier to edit.
  if (const Box turned = tightest_box(*hull); turned.volume() < clearly_smaller * box.volume()) box = turned;
  if (budget_.only_boxes) return box_mesh(box).points;

  const Solid tight = small_hull(*hull, box, budget_.most_corners);
  const double bevel_waste = bevel_allowance(waste_, box.volume() / std::pow(space_.cell_size, 3));
  return box_fits(box, *hull, waste_of(box_mesh(box).points) - waste_of(tight.surface.points), bevel_waste,
                  waste_.diagonal() * space_.cell_size)
             ? box_mesh(box).points
             : tight.surface.points;
}

}  // namespace hullcheck::split
