// Free space: where the centre of a small ball can get to from outside a render mesh.
#pragma once

#include "geometry/bit_grid.h"
#include "geometry/box.h"
#include "geometry/solid.h"

namespace hullcheck {

constexpr double ball_radius = 0.05;  // m; about the smallest thing that a game simulates

// A voxel grid aligned with the prop's axes. Its cells are 2 cm, or larger if the prop is over 2.3 m long, so
// a building costs no more than a wardrobe.
struct FreeSpace {
  double cell_size = 0;
  Transform to_grid;  // World to grid coordinates, in which cell (i, j, k) has its centre at (i, j, k).
  Transform to_world;
  BitGrid surface;  // The cells that the mesh passes through.
  BitGrid free;

  // Everything beyond the grid is free.
  bool is_free(const Vec3& point) const;

  // How far in front of a surface to look for the ball's centre, allowing for the grid's coarseness.
  double standoff() const { return ball_radius + 1.5 * cell_size; }
};

// The cells that a mesh passes through. The mesh must be in grid coordinates, and lie within a grid of
// `size`.
BitGrid cells_crossed(const Mesh& mesh, const Cell& size);

FreeSpace find_free_space(const Mesh& mesh, const Box& frame);

inline Cell nearest_cell(const Vec3& in_grid) { return (in_grid.array() + 0.5).floor().cast<int>(); }

// The cells whose centres are in the solid.
BitGrid cells_inside(const FreeSpace& space, const Solid& solid);

// The share of the solid's volume that is free space.
double free_share(const FreeSpace& space, const Solid& solid);

}  // namespace hullcheck
