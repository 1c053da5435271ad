// Straightening the borders that grouping leaves between pieces.
#pragma once

#include "geometry/split/grouping.h"

namespace hullcheck::split {

// Joins two touching groups and parts them again by one plane, wherever that makes better pieces.
// The pieces stay within `most`.
void recut_borders(Grouping& grouping, const Waste& waste, const Pricing& pricing, size_t most);

}  // namespace hullcheck::split
