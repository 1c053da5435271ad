// The file that a static mesh was imported from.
#pragma once

#include "importers/project.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// Only a file whose MD5 is the recorded one counts. `record` stands at the start of the import record.
std::optional<Path> find_source(Reader record, const Path& package, Project& project);

// The source's art, scaled and moved as the import did; empty if nothing in it has the shape of `bounds`.
Mesh art_from_source(const Path& source, const Bounds& bounds, Project& project);

}  // namespace hullcheck::uasset
