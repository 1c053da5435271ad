// Converts between changes and their reports. A change holds indices into one reading of a file. A report
// holds names and positions, so it can be stored in a plan and replayed.
#pragma once

#include "audit/fix/attempt.h"

namespace hullcheck {

EditReport report_of(const Change& change, const World& world, const PatchedEdit& patched);

// Whether `later` edits a collider that `earlier` made, or whose duplicate `earlier` removed.
bool builds_on(const FixReport& later, const FixReport& earlier);

// Returns exactly the planned edits, restated for the file as it is now. If the fix no longer applies, there
// are no edits, and the summary says why.
Attempt resolve(const FixReport& planned, const Revision& revision);

}  // namespace hullcheck
