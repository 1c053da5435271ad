// Between changes, which hold indices into one reading of a file, and their reports, which hold names and
// places, and so can be stored in a plan and made again.
#pragma once

#include "audit/fix/attempt.h"

namespace hullcheck {

EditReport report_of(const Change& change, const World& world, const PatchedEdit& patched);

// Whether `later` edits a collider that `earlier` made, or whose double it removed.
bool builds_on(const FixReport& later, const FixReport& earlier);

// Exactly the planned edits, restated for the file as it is now. With none, the summary says why the fix no
// longer applies.
Attempt resolve(const FixReport& planned, const Revision& revision);

}  // namespace hullcheck
