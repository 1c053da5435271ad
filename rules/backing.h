// Whether a thin collider is made thick enough by the colliders that it lies against.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

// Always false for a triangle mesh, and for a collider that does not block movement.
bool is_thinner_than(const Collider& collider, double thickness);

// A thin collider, with its duplicates.
struct Thin {
  std::vector<size_t> twins;
  const Collider& collider;
  Box box;  // Its first axis is the direction of least width.
};
std::vector<Thin> thin_colliders(const Body& body, double thickness, const RuleSettings& settings);

// Whether the collider and those touching it together reach `thickness` over most of its face, measured along
// the box's first axis. `twins` are the collider and its duplicates.
bool is_backed(const Body& body, const std::vector<size_t>& twins, const Box& box, double thickness);

}  // namespace hullcheck
