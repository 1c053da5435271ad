#include "base/base64.h"

#include <array>

#include "base/errors.h"
#include "base/text.h"

namespace hullcheck {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

std::string to_base64(std::string_view bytes) {
  std::string text;
  uint32_t pending = 0;
  int bits = 0;
  for (const char byte : bytes) {
    pending = pending << 8U | static_cast<uint8_t>(byte);
    for (bits += 8; bits >= 6; bits -= 6) text += base64_digits[pending >> (bits - 6) & 63U];
  }
  if (bits > 0) text += base64_digits[pending << (6 - bits) & 63U];
  return text.append((4 - text.size() % 4) % 4, '=');
}

std::string from_base64(std::string_view text) {
  std::array<int, 256> values{};
  values.fill(-1);
  for (int i = 0; i < 64; ++i) values[static_cast<uint8_t>(base64_digits[i])] = i;
  std::string bytes;
  uint32_t pending = 0;
  int bits = 0;
  for (const char digit : text) {
    if (digit == '=' || is_space(digit)) continue;
    const int value = values[static_cast<uint8_t>(digit)];
    if (value < 0) refuse("the file is damaged: an embedded buffer is not base64");
    pending = pending << 6U | static_cast<uint32_t>(value);
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(pending >> bits);
  }
  return bytes;
}

}  // namespace hullcheck
