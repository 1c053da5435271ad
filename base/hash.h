// Content hashes, for plans, undo records and the cache.
#pragma once

#include "base/paths.h"

namespace hullcheck {

// XXH3, 128 bits, in hexadecimal.
std::string hash_of(std::string_view bytes);

// XXH64 with seed 0, which Unity uses for the ids of imported objects.
uint64_t xxh64_of(std::string_view bytes);

// In hexadecimal. Unreal stores the MD5 of the file that a mesh was imported from.
std::string md5_of(std::string_view bytes);

// Empty for a file that cannot be read.
std::string hash_of_file(const Path& path);

// Empty only if there is no such file. Throws std::system_error if the file cannot be read.
std::string checked_hash_of_file(const Path& path);

}  // namespace hullcheck
