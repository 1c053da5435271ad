// Finds twins: colliders of one body that are the same solid. Other rules check one collider of each set, so
// that a fault in a duplicated collider is reported once.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

constexpr Limit twin_likeness{
    "duplicate-collider.overlap", 0.95, "share",
    "Two colliders are duplicates if they share at least this much of their combined volume"};

// Whether the two would do the same job if they had the same shape.
bool interchangeable(const Collider& a, const Collider& b);

// Every collider that cooks, grouped with its twins. Most sets have one member. The first collider of each
// set is the one to keep.
using TwinSets = std::vector<std::vector<size_t>>;
TwinSets twin_sets(const Body& body, const RuleSettings& settings);

bool are_twins(const Collider& a, const Collider& b, double least_likeness);  // Both must have cooked.

// Whether the collider is one of the tiny pieces that an automatic decomposition leaves. Their mass and their
// cost are negligible.
bool is_a_crumb(const Body& body, const Collider& collider);

}  // namespace hullcheck
