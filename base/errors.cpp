#include "base/errors.h"

#include <algorithm>

#include "base/text.h"

namespace hullcheck {

void check_limit(size_t amount, size_t limit, const char* what, const char* setting) {
  if (amount > limit) refuse("{} is over the limit of {} (setting: limits.{})", what, limit, setting);
}

void check_megabytes(size_t bytes, size_t limit_mb, const char* what, const char* setting) {
  if (bytes > limit_mb * megabyte)
    refuse("{} is over the limit of {} MB (setting: limits.{})", what, limit_mb, setting);
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  const auto nearest = std::ranges::min_element(
      known, {}, [&](const std::string& other) { return edit_distance(name, other); });
  return fmt::format("unknown {} '{}'{}", kind, name,
                     nearest == known.end() ? "" : "; did you mean '" + *nearest + "'?");
}

}  // namespace hullcheck
