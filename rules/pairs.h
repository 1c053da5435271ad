// Runs the rules that compare two bodies, on the pairs that a broad phase finds.
#pragma once

#include "rules/catalogue.h"

namespace hullcheck {

// Two bodies that each run into this many others already are not compared. In a heap, every pair would be a
// fault.
constexpr size_t most_pair_faults = 16;

// Skips pairs within one instance, because the check of that instance's use covers them.
void add_findings_on_pairs(const World& world, const RuleSettings& settings, Findings& findings);

}  // namespace hullcheck
