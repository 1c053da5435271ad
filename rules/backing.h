// Whether a thin collider is made thick enough by the colliders that it lies against.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

// Of a convex collider that blocks movement.
bool is_thinner_than(const Collider& collider, double thickness);

// Measured along the box's first axis, over most of the face. `twins` are the collider and its duplicates.
bool is_backed(const Body& body, const std::vector<size_t>& twins, const Box& box, double thickness);

}  // namespace hullcheck
