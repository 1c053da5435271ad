#include "geometry/burial.h"

namespace hullcheck {
namespace {

// The cells of a grid seen along one axis: which lines of sight meet a set cell.
struct Shadow {
  int width;
  int height;
  std::vector<Row> lines;  // Bit u of line v.

  bool at(int u, int v) const { return lines[v][u]; }
};

// The two axes across `axis`, in the order (u, v).
std::pair<int, int> axes_across(int axis) { return {axis == 0 ? 1 : 0, axis == 2 ? 1 : 2}; }

Shadow shadow_of(const BitGrid& grid, int axis) {
  const auto [u, v] = axes_across(axis);
  Shadow shadow{grid.size[u], grid.size[v], std::vector<Row>(grid.size[v])};
  for (int z = 0; z < grid.size.z(); ++z) {
    for (int y = 0; y < grid.size.y(); ++y) {
      if (axis == 0) shadow.lines[z][y] = grid.row(y, z).any();
      if (axis != 0) shadow.lines[axis == 1 ? z : y] |= grid.row(y, z);
    }
  }
  return shadow;
}

Opening closed_along(const FreeSpace& space, const BitGrid& taken, const BitGrid& inside, int axis) {
  const Shadow stopped = shadow_of(taken, axis);
  const Shadow walls = shadow_of(space.surface, axis);
  const Shadow closed = shadow_of(inside, axis);
  std::vector<Row> walls_after(walls.height + 1);
  for (int v = walls.height - 1; v >= 0; --v) walls_after[v] = walls_after[v + 1] | walls.lines[v];

  const auto [u_axis, v_axis] = axes_across(axis);
  Vec3 sum = Vec3::Zero();
  double count = 0;
  Row walls_before;
  for (int v = 0; v < walls.height; walls_before |= walls.lines[v++]) {
    for (int u = 0; u < walls.width; ++u) {
      if (stopped.at(u, v) || !closed.at(u, v)) continue;
      const std::array<bool, 4> walled{walls_before[u], walls_after[v][u], (walls.lines[v] >> u).any(),
                                       (walls.lines[v] & row_span(0, u)).any()};
      if (std::ranges::count(walled, true) < 3) continue;
      sum[u_axis] += u;
      sum[v_axis] += v;
      sum[axis] += (inside.size[axis] - 1) / 2.0;
      ++count;
    }
  }
  if (count == 0) return {};
  return {count * space.cell_size * space.cell_size, space.to_world * Vec3(sum / count),
          space.to_world.linear().col(axis).normalized()};
}

}  // namespace

std::vector<BuriedSurface> buried_surfaces(const Art& art, const Solid& solid) {
  constexpr size_t sample_count = 1200;
  const double level = std::cos(radians(10));
  const FreeSpace& space = art.free_space();
  const Mat3& axes = art.frame().axes;
  std::vector<BuriedSurface> sides(6);
  for (int side = 0; side < 6; ++side) sides[side].facing = axes.col(side / 2) * (side % 2 == 0 ? 1 : -1);

  const double area_each = surface_area(art.mesh()) / sample_count;
  for (const SurfaceSample& sample : sample_by_area(art.mesh(), sample_count)) {
    const auto side = std::ranges::find_if(
        sides, [&](const BuriedSurface& s) { return s.facing.dot(sample.normal) > level; });
    if (side == sides.end()) continue;
    const Vec3 ball = sample.point + side->facing * space.standoff();
    if (!space.is_free(ball) || !contains(solid, ball)) continue;
    side->area += area_each;
    side->depth += line_through(solid.planes, sample.point, side->facing).high;
    side->points.push_back(sample.point);
  }
  for (BuriedSurface& side : sides) side.depth /= std::max<double>(1, side.points.size());
  return sides;
}

Opening closed_opening(const Art& art, const Solid& solid) {
  const FreeSpace& space = art.free_space();
  const BitGrid inside = cells_inside(space, solid);
  BitGrid taken = space.free;
  for (Row& row : taken.rows) row = ~row & row_span(0, taken.size.x() - 1);
  Opening widest;
  for (int axis = 0; axis < 3; ++axis) {
    const Opening opening = closed_along(space, taken, inside, axis);
    if (opening.area > widest.area) widest = opening;
  }
  return widest;
}

}  // namespace hullcheck
