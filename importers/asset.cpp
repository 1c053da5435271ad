#include "importers/asset.h"

namespace hullcheck {

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 4> names{"unknown", "static", "dynamic", "trigger"};
  return names.at(static_cast<size_t>(role));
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
