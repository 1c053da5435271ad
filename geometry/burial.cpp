#include "geometry/burial.h"

#include "geometry/art_measures.h"

namespace hullcheck {
namespace {

// A grid projected along one axis. A bit is set where the line of sight meets a set cell.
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
      if (std::ranges::count(walled, false) > 0) continue;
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

BitGrid taken_cells(const FreeSpace& space) {
  BitGrid taken = space.free;
  for (Row& row : taken.rows) row = ~row & row_span(0, taken.size.x() - 1);
  return taken;
}

// The prop seen from one side, as columns that rise from its base.
struct Elevation {
  const FreeSpace& space;
  const Box& frame;
  int along;
  int vertical;
  Vec3 top;
  Shadow stopped;
  Shadow walls;
  Shadow closed;
  int across = 3 - along - vertical;

  Vec3 place_of(double column, double height) const {
    Vec3 place = space.to_grid * Vec3(frame.centre + top * (height - frame.size[vertical] / 2));
    place[across] = column;
    return place;
  }

  bool at(const Shadow& shadow, int column, double height) const {
    const Cell cell = nearest_cell(place_of(column, height));
    const auto [u, v] = axes_across(along);
    return space.free.holds(cell) && shadow.at(cell[u], cell[v]);
  }

  // The height up to which the column is clear of art but blocked by the solid.
  double clear_height(int column) const {
    constexpr double sill = 0.3;  // m; a character steps over this
    double height = sill;
    while (!at(stopped, column, height) && at(closed, column, height)) height += space.cell_size;
    return height + ball_radius;
  }

  std::optional<Way> widest_way(const WaySize& least) const {
    const int columns = space.free.size[across];
    const auto has_wall = [&](int first, int end) {
      while (first < end && !at(walls, first, 0.6 * least.height)) ++first;
      return first < end;
    };
    std::optional<Way> widest;
    for (int first = 0, end = 0; first < columns; first = end + 1) {
      double height = infinity;
      for (end = first; end < columns && clear_height(end) >= least.height; ++end)
        height = std::min(height, clear_height(end));
      const double width = (end - first) * space.cell_size + 2 * ball_radius;
      if (end == first || width < (widest ? widest->size.width : least.width) || !has_wall(0, first) ||
          !has_wall(end, columns))
        continue;
      widest = {{width * height, space.to_world * place_of((first + end - 1) / 2.0, height / 2),
                 frame.axes.col(along)},
                {width, height}};
    }
    return widest;
  }
};

}  // namespace

BuriedSurface buried_surface(const Art& art, const Solid& solid, const Vec3& facing) {
  constexpr size_t sample_count = 1200;
  const FreeSpace& space = art.free_space();
  BuriedSurface buried{facing};
  const double area_each = surface_area(art.mesh()) / sample_count;
  for (const SurfaceSample& sample : sample_by_area(art.mesh(), sample_count)) {
    const Vec3 ball = sample.point + facing * space.standoff();
    if (facing.dot(sample.normal) <= std::cos(radians(10)) || !space.is_free(ball) ||
        !contains(solid, ball) || is_behind(art, ball))
      continue;
    buried.area += area_each;
    buried.depth += line_through(solid.planes, sample.point, facing).high;
    buried.points.push_back(sample.point);
  }
  buried.depth /= std::max<double>(1, buried.points.size());
  return buried;
}

double open_share(const Art& art, const Solid& solid) {
  constexpr int steps = 5;  // Along each side; enough to tell a few percent from a half.
  int free = 0;
  int behind = 0;
  for (int i = 0; i < steps * steps * steps; ++i) {
    const Cell cell(i % steps, i / steps % steps, i / (steps * steps));
    const Vec3 point = art.frame().at((2 * cell.cast<double>().array() + 1.01) / steps - 1);
    if (!contains(solid, point) || !art.free_space().is_free(point)) continue;
    ++free;
    behind += is_behind(art, point) ? 1 : 0;
  }
  return free_share(art.free_space(), solid) * (1 - behind / std::max<double>(free, 1));
}

Opening closed_opening(const Art& art, const Solid& solid) {
  const FreeSpace& space = art.free_space();
  const BitGrid inside = cells_inside(space, solid);
  const BitGrid taken = taken_cells(space);
  Opening widest;
  for (int axis = 0; axis < 3; ++axis) {
    const Opening opening = closed_along(space, taken, inside, axis);
    if (opening.area > widest.area && !is_behind(art, opening.centre)) widest = opening;
  }
  return widest;
}

std::optional<Way> closed_way(const Art& art, const Solid& solid, const Vec3& top, const WaySize& least) {
  const FreeSpace& space = art.free_space();
  Eigen::Index vertical = 0;
  (space.to_grid.linear() * top).cwiseAbs().maxCoeff(&vertical);
  const BitGrid inside = cells_inside(space, solid);
  const BitGrid taken = taken_cells(space);
  std::optional<Way> widest;
  for (const int along : {(vertical + 1) % 3, (vertical + 2) % 3}) {
    const Elevation view{space,
                         art.frame(),
                         along,
                         static_cast<int>(vertical),
                         top,
                         shadow_of(taken, along),
                         shadow_of(space.surface, along),
                         shadow_of(inside, along)};
    const std::optional<Way> way = view.widest_way(least);
    if (way && (!widest || way->size.width > widest->size.width) && !is_behind(art, way->opening.centre))
      widest = way;
  }
  return widest;
}

}  // namespace hullcheck
