// Decides whether a harmless fix is also whole, meaning that it leaves nothing undone. Only a whole fix is
// accepted without review.
#pragma once

#include "audit/fix/attempt.h"
#include "audit/fix/comparison.h"

namespace hullcheck {

// Says what the fix leaves undone, and what would help. Empty for a whole fix. `report` is the verified fix.
std::string shortfall_of(const Attempt& attempt, const FixReport& report, const Comparison& comparison,
                         const Balance& balance);

}  // namespace hullcheck
