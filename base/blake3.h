// The BLAKE3 hash, which Unreal 5 stores with the data that it saves.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hullcheck {

std::array<uint8_t, 32> blake3_of(std::string_view bytes);

}  // namespace hullcheck
