// Opens a package file, and works out its path in the editor.
#pragma once

#include "importers/settings.h"
#include "importers/source_files.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// Reads only the header and the closing magic number, so a large texture costs no more than a small one.
// Throws ReadError.
Package open_package(const Path& path, SourceFiles& files, const ReadLimits& limits);

// A path such as "/Game/Props/SM_Bed", from where the file is in its Content folder. In a plugin, the
// plugin's name replaces "Game".
std::string editor_path(const Path& file, const Package& package);

}  // namespace hullcheck::uasset
