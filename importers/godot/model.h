// The scene or mesh that Godot's importer makes from a model, following the model's node names and its
// .import file.
#pragma once

#include "importers/godot/files.h"

namespace hullcheck::godot {

// Shapes that the model itself defines, as opposed to its import settings, have the attribute
// `name_in_model`. Throws ReadError.
Document import_model(const Path& file, Project& project);

}  // namespace hullcheck::godot
