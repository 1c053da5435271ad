// Reads a level or a Blueprint as an Asset that places meshes and other levels.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

Asset read_level(const Path& file, Project& project);

// Throws NotAnAsset if the Blueprint has no static mesh or collision shape.
Asset read_blueprint(const Path& file, Project& project);

}  // namespace hullcheck::uasset
