// Straightening the borders that grouping leaves between pieces.
#pragma once

#include "fixers/split/cut.h"
#include "fixers/split/price.h"

namespace hullcheck::split {

// Joins two touching groups and parts them again by one plane, wherever that makes better pieces.
void recut_borders(std::vector<Patch>& groups, const Waste& waste, const Pricing& pricing);

}  // namespace hullcheck::split
