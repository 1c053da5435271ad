// The engine's own meshes that levels are blocked out with. Their files are not in any project.
#pragma once

#include "model/asset.h"

namespace hullcheck::uasset {

// Null for a package that is not one of them.
AssetRef engine_mesh(const std::string& package);

// For a mesh that is not at hand, so that its placements are still listed.
AssetRef missing_mesh(const std::string& package);

}  // namespace hullcheck::uasset
