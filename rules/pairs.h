// The rules between two bodies, on the pairs that a broad phase finds.
#pragma once

#include "rules/catalogue.h"

namespace hullcheck {

// Two bodies within one instance are left out: they belong to the check of that instance's use.
void add_findings_on_pairs(const World& world, const RuleSettings& settings, Findings& findings);

}  // namespace hullcheck
