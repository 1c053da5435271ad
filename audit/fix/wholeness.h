// Whether a fix that does no harm is also whole. Only such a fix is accepted without a person's word.
#pragma once

#include "audit/fix/attempt.h"
#include "audit/fix/comparison.h"

namespace hullcheck {

// What remains after the fix, and what would help; empty if nothing does. `report` is the fix as verified.
std::string shortfall_of(const Attempt& attempt, const FixReport& report, const Comparison& comparison,
                         const Balance& balance);

}  // namespace hullcheck
