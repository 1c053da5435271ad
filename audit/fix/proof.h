// Simulating a fix: the same scenarios on the asset before it and after it.
#pragma once

#include "audit/fix/verify.h"

namespace hullcheck {

// For each body before a fix, its index after; absent for one that was only colliders, all now gone.
using BodyMap = std::vector<std::optional<size_t>>;

// Grades the report, or drops it if a scenario that guards fixes went from pass to fail.
void prove(FixReport& report, const Asset& before, const Asset& after, const BodyMap& body_map,
           const Edits& edits, const Settings& settings);

}  // namespace hullcheck
