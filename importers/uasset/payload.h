// Finds an object's bulk data, which an Unreal 5 package stores separately from its exports.
#pragma once

#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// `record` is positioned after the properties of a bulk data object. Returns the file from the start of the
// compressed buffer onwards, or nothing for an empty payload. Throws ReadError or MeshOutOfReach.
std::string_view find_payload(Reader record, std::string_view file);

}  // namespace hullcheck::uasset
