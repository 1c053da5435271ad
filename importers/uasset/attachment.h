// What each component is attached to, and where that puts it.
#pragma once

#include "importers/uasset/actors.h"

namespace hullcheck::uasset {

Pose relative_pose(const Inherited& component);

// To components of the same actor, or of any of the actors.
void attach_within(Actor& actor);
void attach_components(const Actors& actors);

// Refuses components that are attached in a loop.
void pose_components(const Actors& actors, Library& library);

}  // namespace hullcheck::uasset
