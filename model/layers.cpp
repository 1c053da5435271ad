#include "model/layers.h"

namespace hullcheck {

std::vector<Layers> layers_of(const Body& body) {
  std::vector<Layers> all;
  for (const Collider& collider : body.colliders) {
    if (std::ranges::count(all, collider.layers) == 0) all.push_back(collider.layers);
  }
  return all;
}

Body seen_on(const Body& body, const Layers& layers) {
  Body view = body;
  for (Collider& collider : view.colliders) {
    if (collider.layers == layers) {
      collider.layers.for_queries = false;
    } else {
      collider.trigger = true;
    }
  }
  return view;
}

}  // namespace hullcheck
