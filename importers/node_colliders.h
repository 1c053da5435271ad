// The colliders that one named node holds.
#pragma once

#include "importers/names.h"

namespace hullcheck {

// Cooked, and in world space. Each shell of a prefixed node is one of its own, unless the settings fuse them.
std::vector<Collider> colliders_of(const SceneNode& node, const NameTag& tag, const ImportSettings& settings);

}  // namespace hullcheck
