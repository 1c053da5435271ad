// Names that were meant to ask for collision, and fall short of it.
#pragma once

#include "importers/nodes/names.h"

namespace hullcheck {

// For a mesh whose prefix is misspelt, or is another engine's: what it was meant to be.
std::optional<NameTag> intended_prefix(const SceneNode& node, Engine engine);

// For a node whose suffix Godot will not find, or cannot use.
std::optional<IgnoredHint> ignored_suffix(const SceneNode& node, Engine engine);

}  // namespace hullcheck
