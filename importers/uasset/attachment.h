// What each component is attached to, and where that puts it.
#pragma once

#include "importers/uasset/actors.h"

namespace hullcheck::uasset {

Pose relative_pose(const Inherited& component);

// These set each component's parent. The first looks only within the actor, and the second across all the
// actors.
void attach_within(Actor& actor);
void attach_components(const Actors& actors);

// Sets each component's pose in the level. Throws ReadError if components are attached in a loop.
void pose_components(const Actors& actors, Library& library);

}  // namespace hullcheck::uasset
