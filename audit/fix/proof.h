// Simulating a fix: the same scenarios on the asset before it and after it.
#pragma once

#include "audit/fix/verify.h"

namespace hullcheck {

// Grades the report, or drops it if a scenario that guards fixes went from pass to fail.
void prove(FixReport& report, const Asset& before, const Asset& after, const BodyMap& body_map,
           const Edits& edits, const Settings& settings);

}  // namespace hullcheck
