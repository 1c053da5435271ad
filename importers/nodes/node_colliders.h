// The colliders that one named node holds.
#pragma once

#include "importers/nodes/names.h"

namespace hullcheck {

// Returns cooked colliders in the file's frame. Each shell of a prefixed node is a separate collider, unless
// the settings fuse the shells.
std::vector<Collider> colliders_of(const SceneNode& node, const NameTag& tag, const ImportSettings& settings);

// Outside Unreal, a box with a capsule's prefix becomes a capsule of the box's size.
void fit_capsule_to_box(Collider& collider);

}  // namespace hullcheck
