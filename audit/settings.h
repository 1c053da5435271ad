// The settings in force for one file: each folder's own struct.
#pragma once

#include "importers/settings.h"
#include "rules/rule.h"

namespace hullcheck {

struct Settings {
  ImportSettings import;
  RuleSettings rules;
};

// Turns off every rule that is not selected (if any is), and those ignored. Throws UsageError.
void choose_rules(RuleSettings& settings, const std::vector<std::string>& select,
                  const std::vector<std::string>& ignore);

const Rule& rule_named(std::string_view name);  // Throws UsageError.

}  // namespace hullcheck
