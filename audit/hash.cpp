#include "audit/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>
#include <fstream>

namespace hullcheck {
namespace {

std::string in_hexadecimal(const XXH128_hash_t& hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

std::string hash_of(std::string_view bytes) {
  return in_hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string hash_of_file(const Path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return {};
  std::ifstream stream(path, std::ios::binary);
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::array<char, 1 << 16> block;  // Filled by each read.
  while (stream) {
    stream.read(block.data(), block.size());
    XXH3_128bits_update(state.get(), block.data(), stream.gcount());
  }
  return stream.eof() ? in_hexadecimal(XXH3_128bits_digest(state.get())) : "";
}

}  // namespace hullcheck
