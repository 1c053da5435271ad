#include "audit/config/settings.h"

#include "base/errors.h"
#include "rules/catalogue.h"

namespace hullcheck {

const Rule& rule_named(std::string_view name) {
  if (const Rule* rule = find_rule(name)) return *rule;
  std::vector<std::string> names;
  for (const Rule& rule : all_rules()) names.emplace_back(rule.name);
  throw UsageError(unknown_name("rule", name, names));
}

void choose_rules(RuleSettings& settings, const std::vector<std::string>& select,
                  const std::vector<std::string>& ignore) {
  for (const Rule& rule : all_rules()) {
    if (!select.empty()) settings.disabled.emplace(rule.name);
  }
  for (const std::string& name : select) settings.disabled.erase(std::string(rule_named(name).name));
  for (const std::string& name : ignore) settings.disabled.emplace(rule_named(name).name);
}

}  // namespace hullcheck
