// Reading a file's bytes.
#pragma once

#include <cstdint>

#include "base/errors.h"
#include "base/paths.h"

namespace hullcheck {

constexpr size_t default_file_mb = 1024;
constexpr size_t any_size_mb = SIZE_MAX / megabyte;

// Throws ReadError, with a cause that completes "the file ...". Only the first `most` bytes are read.
std::string read_file(const Path& path, size_t limit_mb = default_file_mb, size_t most = SIZE_MAX);

}  // namespace hullcheck
