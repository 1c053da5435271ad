// Decides which findings a report shows. This happens after the cache, so editing a waiver needs no new
// audit.
#pragma once

#include <functional>

#include "audit/config/configuration.h"
#include "audit/results/summary.h"

namespace hullcheck {

// Removes the excused findings, which reveals any findings that only they were hiding. Returns how many of
// the removed findings would have been shown.
size_t take_excused(std::vector<FindingReport>& findings,
                    const std::function<bool(const FindingReport&)>& is_excused);

// Also records the settings that the result is judged by, and marks in `uses` the waivers that matched.
void apply_waivers(FileResult& result, const Applied& applied, std::vector<WaiverUse>& uses);
WaiverUse& use_of(std::vector<WaiverUse>& uses, const Waiver& waiver);

// The last step. Moves the findings that are still hidden to `hidden`, and merges findings of the same kind.
void set_hidden_aside(FileResult& result);

// Adds what only the whole run can show. It multiplies each finding's `uses` by how often its file is placed,
// notes the scenes that place unchecked files, and pairs source meshes with their packages.
void relate_files(Run& run);

}  // namespace hullcheck
