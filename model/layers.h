// A body's colliders, grouped by layer. Two on different layers never replace, cover or repeat each other.
#pragma once

#include "model/asset.h"

namespace hullcheck {

// Each distinct set of layers that its colliders are on, in the order of their first colliders.
std::vector<Layers> layers_of(const Body& body);

// The body as one of those sees it: its own colliders block, even on a layer for queries. The others keep
// their numbers, and block nothing.
Body seen_on(const Body& body, const Layers& layers);

}  // namespace hullcheck
