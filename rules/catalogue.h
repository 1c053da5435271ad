// All the rules.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

// Causes come before their effects, which is also the order in which faults are fixed.
const std::vector<Rule>& all_rules();
const Rule* find_rule(std::string_view name);

}  // namespace hullcheck
