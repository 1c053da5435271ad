// A package as a file: its two ends, and its name in the editor.
#pragma once

#include "importers/settings.h"
#include "importers/source_files.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// It reads only the header and the closing mark, so a texture of any size costs the same. Throws ReadError.
Package open_package(const Path& path, SourceFiles& files, const ReadLimits& limits);

// "/Game/Props/SM_Bed", or under a plugin's name, from the file's place below a Content folder.
std::string editor_path(const Path& file, const Package& package);

}  // namespace hullcheck::uasset
