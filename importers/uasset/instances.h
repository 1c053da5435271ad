// The instances of an instanced static mesh or foliage component. They are stored untagged, after the
// component's properties.
#pragma once

#include "importers/uasset/objects.h"
#include "importers/uasset/pose.h"

namespace hullcheck::uasset {

// The poses are relative to the component. Throws ReadError.
std::vector<Pose> instances_of(const Inherited& component);

}  // namespace hullcheck::uasset
