#include "importers/asset.h"

#include <numeric>

namespace hullcheck {

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 4> names{"unknown", "static", "dynamic", "trigger"};
  return names.at(static_cast<size_t>(role));
}

bool can_collide(const Collider& a, const Collider& b) {
  const auto accepts = [](const Filter& own, const Filter& other) {
    const auto names_other = [&](const std::set<std::string>& names) {
      return std::ranges::find_first_of(names, other.systems) != names.end();
    };
    return !names_other(own.never_with) && (!own.only_with || names_other(*own.only_with));
  };
  return !a.trigger && !b.trigger && accepts(a.filter, b.filter) && accepts(b.filter, a.filter);
}

std::vector<size_t> every_collider(const Body& body) {
  std::vector<size_t> all(body.colliders.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Solids blocking_solids(const Body& body) {
  Solids solids;
  for (const Collider& collider : body.colliders) {
    if (collider.solid() != nullptr && !collider.trigger) solids.push_back(collider.solid());
  }
  return solids;
}

Bounds collision_bounds(const Body& body) {
  Bounds bounds;
  for (const Collider& collider : body.colliders) {
    if (collider.cooked.ok() && !collider.trigger) bounds.extend(collider.cooked.bounds);
  }
  return bounds;
}

}  // namespace hullcheck
