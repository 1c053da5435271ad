// Joining patches into the fewest groups that waste little.
#pragma once

#include "fixers/split/cut.h"
#include "fixers/split/price.h"

namespace hullcheck::split {

// At most `most` groups, each as one patch; fewer while one less costs hardly more.
std::vector<Patch> group_patches(const std::vector<Patch>& patches, const Waste& waste,
                                 const Pricing& pricing, size_t most);

}  // namespace hullcheck::split
