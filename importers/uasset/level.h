// From a level or a Blueprint to an Asset that places meshes and other levels.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

Asset read_level(const Path& file, Project& project);

// Throws NotAnAsset for one that has nothing to collide with.
Asset read_blueprint(const Path& file, Project& project);

}  // namespace hullcheck::uasset
