// From an Unreal package to an Asset.
#pragma once

#include "importers/import.h"

namespace hullcheck {

// Throws NotAnAsset, having read only the header, for a package that holds no static mesh.
Asset import_uasset(const Path& path, SourceFiles& files, const ImportSettings& settings);

}  // namespace hullcheck
