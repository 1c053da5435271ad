// The copies that an instanced or foliage component places. They follow its properties, without tags.
#pragma once

#include "importers/uasset/objects.h"
#include "importers/uasset/pose.h"

namespace hullcheck::uasset {

// Relative to the component. Throws ReadError.
std::vector<Pose> instances_of(const Inherited& component);

}  // namespace hullcheck::uasset
