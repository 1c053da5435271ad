// A round hollow, such as a barrel or a bowl, is best covered by a ring of staves. The general search by
// plane cuts does not find such a ring.
#pragma once

#include "geometry/split/cut.h"

namespace hullcheck::split {

struct Ring {
  std::vector<Patch> staves;
  Mesh rest;  // The art outside the staves: the floor, and any handles.
  bool is_held_back = false;
};

// The fewest staves that keep the hollow open, up to `most`. The mesh is in the grid's coordinates.
std::optional<Ring> find_ring(const Mesh& mesh, const FreeSpace& space, const BlockedSpace& waste,
                              size_t most);

}  // namespace hullcheck::split
