// Wavefront OBJ files, which hold no collision, and are read only as the meshes of scenes.
#pragma once

#include <string>

#include "importers/scenes/form.h"
#include "importers/settings.h"

namespace hullcheck::scenes {

// One mesh for each `g` name, in the order of the file. Faces before any name are in "default".
std::vector<std::pair<std::string, Mesh>> read_obj_groups(std::string_view bytes, const ReadLimits& limits);

}  // namespace hullcheck::scenes
