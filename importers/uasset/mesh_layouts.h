// Readers for the three layouts in which the editor has saved a mesh's source triangles. They take
// decompressed bytes. The caller must check the vertex indices, which may be out of range in a damaged file.
#pragma once

#include "geometry/mesh.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

Mesh read_raw_mesh(std::string_view bytes);                               // Up to Unreal 4.21.
Mesh read_description_4(std::string_view bytes, int32_t editor_version);  // From 4.22 to 4.27.
Mesh read_description_5(std::string_view bytes);                          // May throw MeshOutOfReach.

}  // namespace hullcheck::uasset
