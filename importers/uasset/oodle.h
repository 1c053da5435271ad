// Decoding Oodle, through any shared library that exports OodleLZ_Decompress.
#pragma once

#include <functional>

#include "base/errors.h"
#include "base/paths.h"

namespace hullcheck::uasset {

// Thrown when the package may be valid, but its mesh data cannot be read. The message is a clause that says
// why.
struct MeshOutOfReach : ReadError {
  using ReadError::ReadError;
};

// Appends `raw_size` decoded bytes to `raw`, or throws ReadError. A damaged block may decode to wrong bytes.
using BlockDecoder = std::function<void(std::string_view block, size_t raw_size, std::string& raw)>;

// Returns the decoder of the first library that loads. Throws MeshOutOfReach.
BlockDecoder load_oodle(const std::vector<Path>& libraries);

}  // namespace hullcheck::uasset
