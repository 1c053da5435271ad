// Encoding a body setup's AggGeom, the tag that holds its shapes.
#pragma once

#include "importers/uasset/mesh_package.h"
#include "importers/uasset/pending.h"
#include "importers/uasset/tag_writer.h"

namespace hullcheck::uasset {

// Throws WriteError unless re-encoding the package's existing shapes reproduces their bytes. A match shows
// that hullcheck encodes shapes in the same way as the editor that saved the package.
void check_encodes_alike(const MeshPackage& opened);

// Empty where there are no shapes.
std::string geometry_tag(const MeshPackage& opened, const PendingElements& pending, TagWriter& tags);

}  // namespace hullcheck::uasset
