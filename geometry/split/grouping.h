// Joining patches into the fewest groups that waste little.
#pragma once

#include "geometry/split/cut.h"
#include "geometry/split/price.h"

namespace hullcheck::split {

struct Grouping {
  std::vector<Patch> groups;
  std::vector<Choice> choices;  // One for each group.
  bool is_held_back = false;    // The cap on pieces prevented a better result.
};

// `most` counts pieces, mirror images included.
Grouping group_patches(const std::vector<Patch>& patches, const BlockedSpace& waste, const Pricing& pricing,
                       size_t most);

}  // namespace hullcheck::split
