#include "model/edit.h"

#include "base/errors.h"

namespace hullcheck {

std::string_view name_of(Action action) {
  constexpr std::array<std::string_view, 4> names{"remove", "replace", "add", "rebind"};
  return names.at(static_cast<size_t>(action));
}

const Body& body_at(const Asset& asset, const Site& site) {
  const auto found = std::ranges::find(asset.bodies, site, &Body::site);
  if (found == asset.bodies.end()) refuse_to_write("its body is no longer in {}", asset.file);
  return *found;
}

const Collider& collider_at(const Asset& asset, const Site& site) {
  for (const Body& body : asset.bodies) {
    const auto found = std::ranges::find(body.colliders, site, &Collider::site);
    if (found != body.colliders.end()) return *found;
  }
  refuse_to_write("its collider is no longer in {}", asset.file);
}

}  // namespace hullcheck
