// Base64, for data URIs.
#pragma once

#include <string>
#include <string_view>

namespace hullcheck {

std::string to_base64(std::string_view bytes);
std::string from_base64(std::string_view text);  // Throws ReadError.

}  // namespace hullcheck
