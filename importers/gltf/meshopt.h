// Buffer views packed by EXT_meshopt_compression or KHR_meshopt_compression.
#pragma once

#include "base/json.h"

namespace hullcheck::gltf {

// The view's extension object, or null if it is not packed.
const Json& meshopt_packing(const Json& view);

std::string meshopt_decoded(const Json& packing, std::string_view packed);

}  // namespace hullcheck::gltf
