// Decoding Oodle, through any shared library that exports OodleLZ_Decompress.
#pragma once

#include <functional>

#include "base/errors.h"
#include "base/paths.h"

namespace hullcheck::uasset {

// The package may be sound, but its mesh data is out of our reach. The message is a clause that says why.
struct MeshOutOfReach : ReadError {
  using ReadError::ReadError;
};

// Appends `raw_size` decoded bytes to `raw`, or throws ReadError. A damaged block may decode to wrong bytes.
using BlockDecoder = std::function<void(std::string_view block, size_t raw_size, std::string& raw)>;

// From the first of these that loads. Throws MeshOutOfReach.
BlockDecoder load_oodle(const std::vector<Path>& libraries);

}  // namespace hullcheck::uasset
