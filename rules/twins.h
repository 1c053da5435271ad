// Colliders of a body that are the same solid. Other rules look at one of each set, so that a
// doubled fault is still one fault.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

constexpr Limit twin_likeness{"duplicate-collider.overlap", 0.95, "share",
                              "Shared volume over the union, from which two colliders are the same"};

// Whether the two would do the same job if they had the same shape.
bool interchangeable(const Collider& a, const Collider& b);

// Every collider that cooks, in sets; most sets have one member. The first of each is the one to keep.
using TwinSets = std::vector<std::vector<size_t>>;
TwinSets twin_sets(const Body& body, const RuleSettings& settings);

bool are_twins(const Collider& a, const Collider& b, double least_likeness);  // Both must have cooked.

}  // namespace hullcheck
