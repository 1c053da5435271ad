// Cutting the art's surface into patches that are each nearly convex.
#pragma once

#include "geometry/split/cut.h"

namespace hullcheck::split {

// It starts from the mesh's connected parts, and cuts the most wasteful patch until there are `most`.
std::vector<Patch> cut_into_patches(const Mesh& mesh, const BlockedSpace& waste, size_t most);

}  // namespace hullcheck::split
