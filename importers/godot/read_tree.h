// Builds a scene's bodies, shapes and art from its outline.
#pragma once

#include "importers/godot/outline.h"
#include "importers/scenes/tree.h"

namespace hullcheck::godot {

Transform local_transform(const Item& item);

// The tree has one node for each item of the outline. Throws ReadError.
std::shared_ptr<const scenes::Tree> tree_of(const Path& file, Project& project);

}  // namespace hullcheck::godot
