// Content hashes, for plans, undo records and the cache.
#pragma once

#include "importers/source_files.h"

namespace hullcheck {

// XXH3, 128 bits, in hexadecimal.
std::string hash_of(std::string_view bytes);

// Empty for a file that cannot be read.
std::string hash_of_file(const Path& path);

}  // namespace hullcheck
