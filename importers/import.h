// The way in: a path to an Asset.
#pragma once

#include "importers/asset.h"
#include "importers/read_error.h"
#include "importers/source_files.h"

namespace hullcheck {

// Whether the name ends like a format that we read, in any letter case.
bool is_asset_path(const Path& path);

// For importers: the bytes, or a refusal that is worded for the asset itself.
Bytes read_asset_file(const Path& path, SourceFiles& files);

// Throws ReadError. Afterwards `files` holds all that was read, side files included.
Asset import_asset(const Path& path, SourceFiles& files, const ImportSettings& settings);

}  // namespace hullcheck
