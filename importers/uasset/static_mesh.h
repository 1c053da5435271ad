// Reads the package of a static mesh as an Asset.
#pragma once

#include "importers/project.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

Asset read_static_mesh(const Path& path, const Package& package, const Export& object, Project& project);

}  // namespace hullcheck::uasset
