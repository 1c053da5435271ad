// The three layouts in which the editor has saved a mesh's source triangles, once they are unpacked.
// A damaged one may name vertices that it lacks, which is for the caller to check.
#pragma once

#include "geometry/mesh.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

Mesh read_raw_mesh(std::string_view bytes);                               // Up to Unreal 4.21.
Mesh read_description_4(std::string_view bytes, int32_t editor_version);  // From 4.22 to 4.27.
Mesh read_description_5(std::string_view bytes);                          // May throw MeshOutOfReach.

}  // namespace hullcheck::uasset
