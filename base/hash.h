// Content hashes, for plans, undo records and the cache.
#pragma once

#include "base/paths.h"

namespace hullcheck {

// XXH3, 128 bits, in hexadecimal.
std::string hash_of(std::string_view bytes);

// XXH64 with seed 0, from which Unity makes the ids of what it imports.
uint64_t xxh64_of(std::string_view bytes);

// In hexadecimal. Unreal records it of the file that a mesh was imported from.
std::string md5_of(std::string_view bytes);

// Empty for a file that cannot be read.
std::string hash_of_file(const Path& path);

// Empty only where there is no file. One that cannot be read throws std::system_error.
std::string checked_hash_of_file(const Path& path);

}  // namespace hullcheck
