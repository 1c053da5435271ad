// The colliders that one named node holds.
#pragma once

#include "importers/nodes/names.h"

namespace hullcheck {

// Cooked, and in the file's frame. Each shell of a prefixed node is one of its own, unless the settings fuse
// them.
std::vector<Collider> colliders_of(const SceneNode& node, const NameTag& tag, const ImportSettings& settings);

// Outside Unreal, a box under a capsule's name gives the size of the capsule that is made.
void fit_capsule_to_box(Collider& collider);

}  // namespace hullcheck
