// The container in which Unreal 5 keeps a payload: a header with two checksums, and then blocks.
#pragma once

#include "importers/settings.h"
#include "importers/uasset/oodle.h"

namespace hullcheck::uasset {

// `bytes` start with the buffer, and may run on past it. What is returned has the hash that was saved.
// `oodle` is called once at most, when a block needs it. Throws ReadError.
std::string unpack_buffer(std::string_view bytes, const ReadLimits& limits,
                          const std::function<BlockDecoder()>& oodle);

}  // namespace hullcheck::uasset
