#include "rules/rule.h"

namespace hullcheck {

std::string list_names(const Body& body, const std::vector<size_t>& colliders) {
  const auto name = [&](size_t i) { return body.colliders[colliders[i]].name; };
  switch (colliders.size()) {
    case 0:
      return {};
    case 1:
      return name(0);
    case 2:
      return fmt::format("{} and {}", name(0), name(1));
    case 3:
      return fmt::format("{}, {} and {}", name(0), name(1), name(2));
    default:
      return fmt::format("{}, {} and {} more", name(0), name(1), colliders.size() - 2);
  }
}

}  // namespace hullcheck
