// The upright planes in which art is its own mirror image. Only the part behind them is split, and its pieces
// are then mirrored, so that the collision is symmetrical too. Everything is in the grid's coordinates.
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

// The part on the low side of every mirror. What has no exact image there is mirrored onto it.
Mesh folded(Mesh mesh, const Mirrors& mirrors);

}  // namespace hullcheck::split
