// GridMap nodes, and the mesh libraries whose items they place.
#pragma once

#include "importers/godot/outline.h"
#include "importers/scenes/tree.h"

namespace hullcheck::godot {

Asset read_library(const Path& file, Project& project);  // One body for each item that has shapes.

// Throws ReadError.
scenes::Grid grid_of(const Item& grid_map, const Resource& library, Project& project);

}  // namespace hullcheck::godot
