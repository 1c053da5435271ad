#include "importers/gaps.h"

#include <fmt/ranges.h>

namespace hullcheck {

void Gaps::add(const Gaps& others) {
  for (const auto& [what, names] : others.names_) names_[what].insert(names.begin(), names.end());
}

std::vector<std::string> Gaps::notes() const {
  constexpr size_t most_listed = 5;
  std::vector<std::string> notes;
  for (const auto& [what, names] : names_) {
    const size_t listed = std::min(names.size(), most_listed);
    notes.push_back(fmt::format(
        "{}: {}{}.", what, fmt::join(names.begin(), std::next(names.begin(), static_cast<int>(listed)), ", "),
        names.size() > listed ? fmt::format(" and {} more", names.size() - listed) : ""));
  }
  return notes;
}

}  // namespace hullcheck
