// Deciding which findings a report shows. The cache holds them all, so a new waiver costs no new audit.
#pragma once

#include <functional>

#include "audit/config/configuration.h"
#include "audit/results/summary.h"

namespace hullcheck {

// Takes the excused findings out, which brings to light any that only they hid.
// Returns how many of them would have been shown.
size_t take_excused(std::vector<FindingReport>& findings,
                    const std::function<bool(const FindingReport&)>& is_excused);

// Also records the settings that the result is judged by, and marks in `uses` the waivers that matched.
void apply_waivers(FileResult& result, const Applied& applied, std::vector<WaiverUse>& uses);
WaiverUse& use_of(std::vector<WaiverUse>& uses, const Waiver& waiver);

// The last step: what is still hidden leaves `findings`, for `hidden`, and those of one kind are joined.
void set_hidden_aside(FileResult& result);

// What only a whole run shows: how often its scenes place each file, which multiplies a finding's `uses`;
// which scenes place files that it did not check; and which meshes are the source of a package.
void relate_files(Run& run);

}  // namespace hullcheck
