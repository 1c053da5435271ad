// A body's colliders, grouped by layer. Two on different layers never replace, cover or repeat each other.
#pragma once

#include "model/asset.h"

namespace hullcheck {

// Each distinct Layers value among the body's colliders, in order of first use.
std::vector<Layers> layers_of(const Body& body);

// A copy of the body in which only the colliders with these layers block, even if the layers are for queries.
// The other colliders become triggers, so that indices do not change.
Body seen_on(const Body& body, const Layers& layers);

}  // namespace hullcheck
