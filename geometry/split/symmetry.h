// The vertical planes of symmetry of the art. Only the part behind them is split, and its pieces are then
// mirrored, so that the collision is symmetrical too. Everything is in grid coordinates.
#pragma once

#include "geometry/free_space.h"

namespace hullcheck::split {

struct Mirror {
  int axis = 0;
  double place = 0;

  Transform transform() const;
};
using Mirrors = std::vector<Mirror>;  // At most two.

Mirrors find_mirrors(const Mesh& mesh, const FreeSpace& space);

// The part of the mesh on the low side of every mirror. Triangles on the high side that have no exact mirror
// image are mirrored and added.
Mesh folded(Mesh mesh, const Mirrors& mirrors);

}  // namespace hullcheck::split
