// Finding the bulk of an object, which an Unreal 5 package keeps apart from its exports.
#pragma once

#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// `record` stands after the properties of a bulk data object. Returns the file from the start of its
// compressed buffer onwards, or nothing for an empty payload. Throws ReadError, or MeshOutOfReach.
std::string_view find_payload(Reader record, std::string_view file);

}  // namespace hullcheck::uasset
