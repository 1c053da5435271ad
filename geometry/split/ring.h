// A round hollow, such as a barrel or a bowl, is best made of staves. No search by flat cuts finds those.
#pragma once

#include "geometry/split/cut.h"

namespace hullcheck::split {

struct Ring {
  std::vector<Patch> staves;
  Mesh rest;  // Its floor, and any handles.
  bool is_held_back = false;
};

// The fewest staves that keep the hollow open, up to `most`. The mesh is in the grid's coordinates.
std::optional<Ring> find_ring(const Mesh& mesh, const FreeSpace& space, const Waste& waste, size_t most);

}  // namespace hullcheck::split
