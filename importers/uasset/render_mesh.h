// The source triangles of a static mesh's finest level of detail: in Unreal's space, before the build scale.
// The mesh is empty where the package holds none. Damage throws ReadError.
#pragma once

#include "geometry/mesh.h"
#include "importers/settings.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// `reader` is positioned after the mesh's reference to its body setup.
Mesh read_render_mesh_4(Reader reader, std::string_view file, const ReadLimits& limits);

// `reader` is positioned at the start of the LOD's bulk data object. May throw MeshOutOfReach.
Mesh read_render_mesh_5(Reader reader, std::string_view file, const Path& path,
                        const ImportSettings& settings);

}  // namespace hullcheck::uasset
