// The container in which Unreal 5 keeps a payload: a header with two checksums, and then blocks.
#pragma once

#include "importers/settings.h"
#include "importers/uasset/oodle.h"

namespace hullcheck::uasset {

// `bytes` start with the buffer, and may continue past its end. The result is checked against the saved hash.
// `oodle` is called at most once, when a block needs it. Throws ReadError.
std::string unpack_buffer(std::string_view bytes, const ReadLimits& limits,
                          const std::function<BlockDecoder()>& oodle);

}  // namespace hullcheck::uasset
