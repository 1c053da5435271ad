#include "geometry/split/room.h"

namespace hullcheck {
namespace {

// For a view in one direction along an axis: the cells that see a back face first, and the cells that see a
// front face first.
struct Sight {
  BitGrid backs;
  BitGrid fronts;
};

// `towards` holds the cells with faces that point at the viewer, and `away` those with faces that point away.
Sight sight_along(int axis, int sense, const BitGrid& towards, const BitGrid& away) {
  const Cell& size = towards.size;
  Sight sight{towards, towards};
  for (size_t i = 0; i < towards.rows.size(); ++i) sight.backs.rows[i] = away.rows[i] & ~towards.rows[i];
  // A cell without a face sees whatever the next cell sees.
  const auto pass_on = [&](int y, int z, const Row& backs, const Row& fronts) {
    const Row clear = ~(towards.row(y, z) | away.row(y, z));
    sight.backs.row(y, z) |= backs & clear;
    sight.fronts.row(y, z) |= fronts & clear;
  };
  for (int k = 0; k < size.z(); ++k) {
    for (int j = 0; j < size.y(); ++j) {
      const Cell cell(0, sense > 0 ? size.y() - 1 - j : j, sense > 0 ? size.z() - 1 - k : k);
      const Cell next = cell + sense * Cell::Unit(axis);
      if (axis > 0 && towards.holds(next))
        pass_on(cell.y(), cell.z(), sight.backs.row(next.y(), next.z()),
                sight.fronts.row(next.y(), next.z()));
      const auto shifted = [&](const Row& row) { return sense > 0 ? row >> 1 : row << 1; };
      for (int step = 0; axis == 0 && step < size.x(); ++step)
        pass_on(cell.y(), cell.z(), shifted(sight.backs.row(cell.y(), cell.z())),
                shifted(sight.fronts.row(cell.y(), cell.z())));
    }
  }
  return sight;
}

// The cells crossed by faces whose normals point at least slightly along `direction`.
BitGrid cells_facing(Mesh mesh, const Vec3& direction, const Cell& size) {
  constexpr double edge_on = 0.05;  // A cosine.
  std::erase_if(mesh.triangles, [&](const Triangle& triangle) {
    return area_vector(mesh.corners(triangle)).normalized().dot(direction) < edge_on;
  });
  return cells_crossed(mesh, size);
}

}  // namespace

void fill_uncapped_art(FreeSpace& space, const Mesh& mesh) {
  const Cell& size = space.free.size;
  const Mesh in_grid = transformed(mesh, space.to_grid);
  const Vec3 upward = space.to_grid.linear() * up;
  int vertical = 0;
  upward.cwiseAbs().maxCoeff(&vertical);
  BitGrid between_backs(size);
  BitGrid sees_a_front(size);
  BitGrid under_a_back;
  for (int axis = 0; axis < 3; ++axis) {
    const BitGrid positive = cells_facing(in_grid, Vec3::Unit(axis), size);
    const BitGrid negative = cells_facing(in_grid, -Vec3::Unit(axis), size);
    const Sight forward = sight_along(axis, 1, negative, positive);
    const Sight backward = sight_along(axis, -1, positive, negative);
    if (axis == vertical) under_a_back = (upward[axis] > 0 ? forward : backward).backs;
    for (size_t i = 0; i < between_backs.rows.size(); ++i) {
      between_backs.rows[i] |= forward.backs.rows[i] & backward.backs.rows[i];
      sees_a_front.rows[i] |= forward.fronts.rows[i] | backward.fronts.rows[i];
    }
  }
  BitGrid inside = between_backs;
  for (size_t i = 0; i < inside.rows.size(); ++i)
    inside.rows[i] &= under_a_back.rows[i] & ~sees_a_front.rows[i] & space.free.rows[i];
  if (inside.count() == 0) return;
  for (size_t i = 0; i < inside.rows.size(); ++i)
    space.surface.rows[i] |= between_backs.rows[i] & under_a_back.rows[i] & ~sees_a_front.rows[i];
  space.free = flooded(grown(space.surface, ball_radius / space.cell_size));
}

void reserve_room_for(FreeSpace& space, const Solid& neighbour) {
  const BitGrid room = cells_inside(space, neighbour);
  const BitGrid air = flooded(space.surface);
  for (size_t i = 0; i < room.rows.size(); ++i) space.free.rows[i] |= room.rows[i] & air.rows[i];
}

}  // namespace hullcheck
