// Tracks the indices by which the parts of a glTF file refer to each other, so that parts can be removed
// safely.
#pragma once

#include <set>

#include "base/json.h"

namespace hullcheck::gltf {

// Counts the references to each item of `list`, which is the JSON pointer of an array such as "/nodes".
std::map<size_t, size_t> reference_counts(const Json& json, const std::string& list);

// Removes the items that `before` used and `json` no longer uses, and renumbers the rest. Does nothing if the
// file has an unknown extension, because that extension may hold indices.
void remove_unused(Json& json, const Json& before);

bool knows_every_extension(const Json& json);

}  // namespace hullcheck::gltf
