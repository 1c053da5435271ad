// The scene or mesh that Godot's importer makes of a model, by its names and its .import file.
#pragma once

#include "importers/godot/files.h"

namespace hullcheck::godot {

// Its shapes have the attribute `name_in_model` where the model itself asks for them. Throws ReadError.
Document import_model(const Path& file, Project& project);

}  // namespace hullcheck::godot
