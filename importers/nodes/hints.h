// Finds names that were meant to create collision, but that the engine will ignore.
#pragma once

#include "importers/nodes/names.h"

namespace hullcheck {

// The intended tag of a mesh whose prefix is misspelt or belongs to another engine.
std::optional<NameTag> intended_prefix(const SceneNode& node, Engine engine);

// Describes the fault if Godot will not find the node's suffix, or cannot use it.
std::optional<IgnoredHint> ignored_suffix(const SceneNode& node, Engine engine);

}  // namespace hullcheck
