// Joining patches into the fewest groups that waste little.
#pragma once

#include "fixers/split/patches.h"

namespace hullcheck::split {

// At most `most` groups, each as one patch; fewer while one less wastes under `piece_worth` more.
std::vector<Patch> group_patches(const std::vector<Patch>& patches, const Waste& waste, size_t most,
                                 double piece_worth);

}  // namespace hullcheck::split
