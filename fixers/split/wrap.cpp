#include "fixers/split/wrap.h"

#include "fixers/split/price.h"
#include "geometry/simplify.h"

namespace hullcheck::split {
namespace {

// The hull itself if it has hardly more corners than its simplified form.
Solid small_hull(const Solid& hull, const Box& box, size_t most_corners) {
  constexpr double least_bevel = 0.015;  // m; a smaller one adds corners that only get in an editor's way
  constexpr size_t hardly_more = 4;
  Solid simple = simplified_outward(hull, box, most_corners, least_bevel);
  if (hull.surface.points.size() <= std::min(most_corners, simple.surface.points.size() + hardly_more))
    return hull;
  return simple;
}

// A box suits a bevelled block or a slim round leg, but not a round table top, whose corners would stick out.
bool box_fits(const Box& box, const Solid& hull, double extra_waste, double bevel_waste) {
  constexpr double box_worth = 0.001;  // Of the free space.
  double overhang = 0;
  for (const Vec3& corner : box_mesh(box).points) overhang = std::max(overhang, height_above(hull, corner));
  const double fill = hull.volume / box.volume();
  // Within the ball's radius, the corners block no free space.
  if (overhang < ball_radius) return fill > 0.5 && extra_waste < 3 * box_worth + bevel_waste;
  constexpr double more_than_round = 0.82;  // A cylinder fills 79% of its box.
  return fill > more_than_round && extra_waste < box_worth;
}

}  // namespace

std::vector<Vec3> wrap(const Patch& group, const Waste& waste, const FreeSpace& space, size_t most_corners) {
  std::vector<Vec3> points = corners_of(group.polygons);
  const Box upright = box_around(points, Mat3::Identity());
  for (Vec3& point : points) point = space.to_world * point;
  const std::optional<Solid> hull = make_solid(points);
  if (!hull) return points;

  Box box{space.to_world * upright.centre, space.to_world.linear() / space.cell_size,
          upright.size * space.cell_size};
  constexpr double clearly_smaller = 0.85;  // A box along the prop's axes is easier to edit.
  if (const Box turned = tightest_box(*hull); turned.volume() < clearly_smaller * box.volume()) box = turned;

  const auto waste_of = [&](const Mesh& shape) {
    const std::optional<Solid> in_grid = make_solid(transformed(shape, space.to_grid).points);
    return in_grid ? waste.of(*in_grid) : 0;
  };
  const Solid tight = small_hull(*hull, box, most_corners);
  const double bevel_waste = bevel_allowance(waste, box.volume() / std::pow(space.cell_size, 3));
  return box_fits(box, *hull, waste_of(box_mesh(box)) - waste_of(tight.surface), bevel_waste)
             ? box_mesh(box).points
             : tight.surface.points;
}

}  // namespace hullcheck::split
