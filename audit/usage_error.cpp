#include "audit/usage_error.h"

#include <algorithm>

#include "importers/text.h"

namespace hullcheck {

std::string unknown_name(std::string_view kind, std::string_view name,
                         const std::vector<std::string>& known) {
  const auto nearest = std::ranges::min_element(
      known, {}, [&](const std::string& other) { return edit_distance(name, other); });
  return fmt::format("unknown {} '{}'{}", kind, name,
                     nearest == known.end() ? "" : "; did you mean '" + *nearest + "'?");
}

}  // namespace hullcheck
