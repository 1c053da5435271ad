// All the rules, and running them.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

// Causes come before their effects, which is also the order in which faults are fixed.
const std::vector<Rule>& all_rules();
const Rule* find_rule(std::string_view name);

// The value of a limit, by its key.
double limit_value(const RuleSettings& settings, std::string_view key);

// By body, then in the catalogue's order.
Findings run_rules(const Asset& asset, const RuleSettings& settings);

// Also those that their causes hide. When a cause is fixed and one of these shows, it is not new.
Findings run_rules_with_hidden(const Asset& asset, const RuleSettings& settings);

}  // namespace hullcheck
