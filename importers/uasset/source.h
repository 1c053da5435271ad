// The file that a static mesh was imported from.
#pragma once

#include "importers/import.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// Only a file whose MD5 is the recorded one counts. `record` stands at the start of the import record.
std::optional<Path> find_source(Reader record, const Path& package, SourceFiles& files,
                                const ImportSettings& settings);

// The source's art, scaled and moved as the import did; empty if nothing in it has the shape of `bounds`.
Mesh art_from_source(const Path& source, const Bounds& bounds, SourceFiles& files,
                     const ImportSettings& settings);

}  // namespace hullcheck::uasset
