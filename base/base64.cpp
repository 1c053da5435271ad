#include "base/base64.h"

#include <boost/beast/core/detail/base64.hpp>

#include "base/errors.h"
#include "base/text.h"

namespace hullcheck {

namespace base64 = boost::beast::detail::base64;

std::string to_base64(std::string_view bytes) {
  std::string text(base64::encoded_size(bytes.size()), '\0');
  base64::encode(text.data(), bytes.data(), bytes.size());
  return text;
}

std::string from_base64(std::string_view text) {
  // Exporters differ on line breaks and on padding, and neither holds data.
  std::string digits(text);
  std::erase_if(digits, [](char digit) { return digit == '=' || is_space(digit); });
  std::string bytes(digits.size(), '\0');
  const auto [written, read] = base64::decode(bytes.data(), digits.data(), digits.size());
  if (read != digits.size()) refuse("the file is damaged: an embedded buffer is not base64");
  bytes.resize(written);
  return bytes;
}

}  // namespace hullcheck
