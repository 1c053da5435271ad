// Triangulates FBX polygons with Assimp. Assimp gets a copy of the file that holds only polygons, because it
// exposes no object ids, drops meshes without faces, and crashes on deep hierarchies.
#pragma once

#include <map>
#include <string>

#include "geometry/mesh.h"

namespace hullcheck::fbx {

// Returns the meshes of the top-level nodes, by node name. Each polygon corner has a separate point.
std::map<std::string, Mesh> load_with_assimp(std::string_view bytes);

}  // namespace hullcheck::fbx
