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
  const std::string typed = lower_case(name);
  const auto distance = [&](const std::string& other) { return edit_distance(typed, lower_case(other)); };
  // A name is close if at most a third of it is mistyped, or if the user left out its start or its end.
  const auto is_close = [&](const std::string& other) {
    constexpr size_t shortest_part = 4;
    const std::string whole = lower_case(other);
    return distance(other) <= std::max<size_t>(typed.size() / 3, 1) ||
           (typed.size() >= shortest_part && (whole.starts_with(typed) || whole.ends_with(typed)));
  };
  std::vector<std::string> close;
  std::ranges::copy_if(known, std::back_inserter(close), is_close);
  if (close.empty()) return fmt::format("unknown {} '{}'", kind, name);
  return fmt::format("unknown {} '{}'; did you mean '{}'?", kind, name,
                     *std::ranges::min_element(close, {}, distance));
}

}  // namespace hullcheck
