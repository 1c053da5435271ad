// The one place that calls Assimp. It is given a copy of the file that holds only transforms and polygons,
// because it exposes no object ids, drops faceless meshes, and crashes on deep hierarchies.
#pragma once

#include <map>
#include <string>

#include "geometry/mesh.h"

namespace hullcheck::fbx {

struct AssimpNode {
  Transform transform = Transform::Identity();  // Through FBX's pivots, offsets and pre-rotation.
  Mesh mesh;                                    // Triangulated. One point per polygon corner.
};

// The nodes by name.
std::map<std::string, AssimpNode> load_with_assimp(std::string_view bytes);

}  // namespace hullcheck::fbx
