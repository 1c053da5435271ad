// Findings in a form that tests can compare.
#pragma once

#include "importers/test_support.h"
#include "rules/checker.h"

namespace hullcheck::test {

// The errors and warnings, sorted: "error thin-plate, warning nested-collider".
inline std::string faults_in(const Asset& asset, const RuleSettings& settings = {}) {
  std::multiset<std::string> faults;
  for (const Finding& finding : run_rules(asset, settings)) {
    if (finding.severity != Severity::note)
      faults.insert(fmt::format("{} {}", name_of(finding.severity.value()), finding.rule));
  }
  return fmt::format("{}", fmt::join(faults, ", "));
}

inline std::string faults_in(const Parts& parts, const RuleSettings& settings = {}) {
  return faults_in(asset_of(parts), settings);
}

inline Parts doubled_tv() {
  return prop("TV", {block(1.2, 0.7, 0.08)}, {block(1.2, 0.7, 0.02), block(1.2, 0.7, 0.02)});
}
inline Parts boxed(const std::string& name, const Slabs& art) { return prop(name, art, {around(art)}); }
inline Parts fitted(const std::string& name, const Slabs& art) { return prop(name, art, art); }
inline Parts swallowed_mattress() { return boxed("Bed", bed()) + fitted("Mattress", {mattress()}); }

}  // namespace hullcheck::test
