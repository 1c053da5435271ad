#include "base/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>
#include <boost/uuid/detail/md5.hpp>

#include "base/disk.h"

namespace hullcheck {
namespace {

std::string in_hexadecimal(const XXH128_hash_t& hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string hash_of(std::string_view bytes) {
  return in_hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

uint64_t xxh64_of(std::string_view bytes) { return XXH64(bytes.data(), bytes.size(), 0); }

std::string md5_of(std::string_view bytes) {
  boost::uuids::detail::md5 md5;
  boost::uuids::detail::md5::digest_type digest;  // Words in some releases of Boost, and bytes in others.
  md5.process_bytes(bytes.data(), bytes.size());
  md5.get_digest(digest);
  std::string text;
  for (const auto part : digest) text += fmt::format("{:0{}x}", part, 2 * sizeof part);
  return text;
}

std::string checked_hash_of_file(const Path& path) {
  if (!os::is_file(path)) return {};
  const os::InputFile file(path);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::array<char, 1 << 16> block;  // Filled by each read.
  for (uint64_t offset = 0, count = block.size(); count == block.size(); offset += count) {
    count = file.read(offset, block);
    XXH3_128bits_update(state.get(), block.data(), count);
  }
  return in_hexadecimal(XXH3_128bits_digest(state.get()));
}

std::string hash_of_file(const Path& path) {
  try {
    return checked_hash_of_file(path);
  } catch (const std::system_error&) {
    return {};
  }
}

}  // namespace hullcheck
