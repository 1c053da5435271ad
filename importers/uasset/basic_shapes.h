// The engine's built-in meshes for blocking out levels. Their files are not in any project.
#pragma once

#include "model/asset.h"

namespace hullcheck::uasset {

// Returns null if the package is not one of these meshes.
AssetRef engine_mesh(const std::string& package);

// An empty stand-in for a mesh that was not found, so that its placements are still listed.
AssetRef missing_mesh(const std::string& package);

}  // namespace hullcheck::uasset
