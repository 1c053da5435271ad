// The box or small hull that stands for a group of patches.
#pragma once

#include "fixers/split/cut.h"

namespace hullcheck::split {

// Its corners, in world space. For a flat group, the group's own.
std::vector<Vec3> wrap(const Patch& group, const Waste& waste, const FreeSpace& space, size_t most_corners);

}  // namespace hullcheck::split
