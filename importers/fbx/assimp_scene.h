// The one place that calls Assimp, to triangulate. It is given a copy of the file that holds only polygons,
// because it exposes no object ids, drops faceless meshes, and crashes on deep hierarchies.
#pragma once

#include <map>
#include <string>

#include "geometry/mesh.h"

namespace hullcheck::fbx {

// The top nodes' meshes, by node name, with one point for each polygon corner.
std::map<std::string, Mesh> load_with_assimp(std::string_view bytes);

}  // namespace hullcheck::fbx
