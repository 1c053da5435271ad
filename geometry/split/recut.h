// Straightening the borders that grouping leaves between pieces.
#pragma once

#include "geometry/split/grouping.h"

namespace hullcheck::split {

// Merges two touching groups and cuts them apart again with one plane, wherever that makes better pieces. The
// piece count stays within `most`.
void recut_borders(Grouping& grouping, const BlockedSpace& waste, const Pricing& pricing, size_t most);

}  // namespace hullcheck::split
