// The positions and triangles of glTF meshes.
#pragma once

#include <set>

#include "geometry/mesh.h"
#include "importers/gltf/document.h"

namespace hullcheck::gltf {

using Meshes = std::map<size_t, std::shared_ptr<const Mesh>>;  // By index; a mesh's primitives are joined.

Meshes decode_meshes(const Document& document, SourceFiles& files, const std::set<size_t>& wanted,
                     const ReadLimits& limits);

}  // namespace hullcheck::gltf
