#pragma once

#include <string_view>

namespace hullcheck {

std::string_view version();

}  // namespace hullcheck
