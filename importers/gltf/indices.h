// The indices by which a glTF's parts refer to each other, and removing parts without breaking them.
#pragma once

#include <set>

#include "base/json.h"

namespace hullcheck::gltf {

// `list` is the JSON pointer of an array: "/nodes", "/meshes", "/accessors"...
// How many references each of its items has.
std::map<size_t, size_t> reference_counts(const Json& json, const std::string& list);

// Removes what `before` used and `json` no longer does, and closes the gaps. Where the file has an extension
// that we do not know, it may hold indices, so nothing is removed and every index stays put.
void remove_unused(Json& json, const Json& before);

bool knows_every_extension(const Json& json);

}  // namespace hullcheck::gltf
