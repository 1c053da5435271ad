// Between edits, which hold indices into one reading of a file, and their reports, which hold names and
// places.
#pragma once

#include "audit/fix/verify.h"

namespace hullcheck {

// `name` is what the writer called the edit's collider.
EditReport report_of(const Edit& edit, const Asset& asset, const std::string& name);

// A planned fix, restated for the file as it is now. With no edits, the summary says why it no longer
// applies.
Attempt resolve(const FixReport& planned, const Revision& revision, const RuleSettings& rules);

}  // namespace hullcheck
