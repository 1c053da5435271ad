// Encoding a body setup's AggGeom, the tag that holds its shapes.
#pragma once

#include "importers/uasset/mesh_package.h"
#include "importers/uasset/pending.h"
#include "importers/uasset/tag_writer.h"

namespace hullcheck::uasset {

// Throws WriteError unless encoding the package's own shapes again gives the bytes that it has. That shows
// that the editor which saved it writes them as we do.
void check_encodes_alike(const MeshPackage& opened);

// Empty where there are no shapes.
std::string geometry_tag(const MeshPackage& opened, const PendingElements& pending, TagWriter& tags);

}  // namespace hullcheck::uasset
