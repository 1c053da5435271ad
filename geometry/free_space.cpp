#include "geometry/free_space.h"

namespace hullcheck {

bool FreeSpace::is_free(const Vec3& point) const {
  const Vec3 place = to_grid * point;
  if (place.cwiseAbs().maxCoeff() > most_cells_a_side) return true;
  const Cell cell = nearest_cell(place);
  return !free.holds(cell) || free.test(cell);
}

BitGrid cells_crossed(const Mesh& mesh, const Cell& size) {
  constexpr double spacing = 0.7;  // Cells; close enough that a flood fill cannot leak between samples.
  const Vec3 half = Vec3::Constant(0.5);  // So that truncation finds the nearest cell.
  BitGrid cells(size);
  for (const auto& [a, b, c] : mesh.triangles) {
    sample_triangle({mesh.points[a] + half, mesh.points[b] + half, mesh.points[c] + half}, spacing,
                    [&](const Vec3& point) { cells.set(point.cast<int>()); });
  }
  return cells;
}

FreeSpace find_free_space(const Mesh& mesh, const Box& frame) {
  constexpr double finest_cell = 0.02;  // m; resolves the ball to a fifth of its diameter
  constexpr int border = 3;  // Extra cells on each side, so that the flood fill can get round the prop.
  const Vec3 extent = frame.size.array() + 2 * ball_radius;
  FreeSpace space;
  space.cell_size = std::max(finest_cell, extent.maxCoeff() / (most_cells_a_side - 2 * border - 1));
  const Cell size = ((extent / space.cell_size).array() + 0.01).cast<int>() + 2 * border;

  // Modelled sizes tend to be round numbers. The 0.013 shift keeps faces off the cell borders, where rounding
  // would decide which cell they are in.
  const Vec3 middle = (size.cast<double>().array() - 1) / 2 + 0.013;
  space.to_world =
      Eigen::Translation3d(frame.centre) * (frame.axes * space.cell_size) * Eigen::Translation3d(-middle);
  space.to_grid = space.to_world.inverse();

  space.surface = cells_crossed(transformed(mesh, space.to_grid), size);
  space.free = flooded(grown(space.surface, ball_radius / space.cell_size));
  return space;
}

BitGrid cells_inside(const FreeSpace& space, const Solid& solid) {
  constexpr size_t corners_resolved = 128;  // More make no difference at the grid's resolution.
  BitGrid inside(space.free.size);
  // Each face of the solid, in grid coordinates, as a limit on x that is linear in y and z.
  std::vector<Vec3> lower;
  std::vector<Vec3> upper;
  for (const Plane& plane : coarsened(solid, corners_resolved).planes) {
    const Vec3 normal = space.to_world.linear().transpose() * plane.normal;
    const double x = std::abs(normal.x()) < 1e-12 ? 1e-12 : normal.x();
    (x > 0 ? upper : lower)
        .emplace_back(Vec3(-plane.height(space.to_world.translation()), -normal.y(), -normal.z()) / x);
  }
  for (int z = 0; z < inside.size.z(); ++z) {
    for (int y = 0; y < inside.size.y(); ++y) {
      Interval span{0, inside.size.x() - 1.0};
      for (const Vec3& limit : lower) span.low = std::max(span.low, limit[0] + limit[1] * y + limit[2] * z);
      for (const Vec3& limit : upper) span.high = std::min(span.high, limit[0] + limit[1] * y + limit[2] * z);
      if (!span.empty())
        inside.row(y, z) = row_span(static_cast<int>(span.low + (1 - 1e-9)), static_cast<int>(span.high));
    }
  }
  return inside;
}

double free_share(const FreeSpace& space, const Solid& solid) {
  const BitGrid inside = cells_inside(space, solid);
  size_t cells = 0;
  size_t taken = 0;
  for (size_t i = 0; i < inside.rows.size(); ++i) {
    if (inside.rows[i].none()) continue;
    cells += inside.rows[i].count();
    taken += (inside.rows[i] & ~space.free.rows[i]).count();
  }
  // Counting both volumes in cells cancels the grid's error. That works only if the solid is within the grid.
  const bool within_grid = std::ranges::all_of(solid.surface.points, [&](const Vec3& corner) {
    const Vec3 place = space.to_grid * corner;
    return place.minCoeff() >= 0 && (place.array() <= inside.size.cast<double>().array()).all();
  });
  const double all = within_grid ? static_cast<double>(cells) : solid.volume / std::pow(space.cell_size, 3);
  return all > 0 ? std::max(0.0, 1 - static_cast<double>(taken) / all) : 0;
}

}  // namespace hullcheck
