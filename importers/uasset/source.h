// The file that a static mesh was imported from.
#pragma once

#include "importers/project.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// Accepts only a file whose MD5 matches the recorded one. `record` is positioned at the start of the import
// record.
std::optional<Path> find_source(Reader record, const Path& package, Project& project);

// The source's art, scaled and moved as the import did. Empty if no mesh in it has the proportions of
// `bounds`.
Mesh art_from_source(const Path& source, const Bounds& bounds, Project& project);

}  // namespace hullcheck::uasset
