// The finest level of detail of a static mesh that Unreal 4 saved.
#pragma once

#include "geometry/mesh.h"
#include "importers/settings.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// `reader` stands after the mesh's reference to its body setup. In Unreal's space, before the build scale.
Mesh read_render_mesh(Reader reader, std::string_view file, const ReadLimits& limits);

}  // namespace hullcheck::uasset
