// From a scene's outline to its bodies, shapes and art.
#pragma once

#include "importers/godot/outline.h"
#include "importers/scenes/tree.h"

namespace hullcheck::godot {

Transform local_transform(const Item& item);

// It has one node for each item of the outline. Throws ReadError.
std::shared_ptr<const scenes::Tree> tree_of(const Path& file, Project& project);

}  // namespace hullcheck::godot
