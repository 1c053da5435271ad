// The settings in force for one file: each folder's own struct, and what the audit itself needs.
#pragma once

#include "fixers/fixer.h"
#include "importers/settings.h"
#include "runtime/simulate.h"

namespace hullcheck {

struct Settings {
  ImportSettings import;
  RuleSettings rules;
  FixSettings fix;
  SimSettings sim;
  bool simulate_fixes = true;
  bool accept_all = false;          // Also the fixes that would wait for review.
  std::vector<std::string> select;  // Empty for every rule.
  std::vector<std::string> ignore;
  std::optional<Severity> fail_on = Severity::error;  // Nothing fails if it is absent.
  bool require_complete = false;
  Path baseline;              // Empty for none.
  double seconds = 120;       // For one file.
  size_t memory_mb = 8192;    // For one worker.
  std::string fingerprint;    // Of all the above.
  std::string decoders;       // Stamps of the libraries that may decode meshes, from before any was used.
  std::string engine_origin;  // The flag or the line of a config that names the engine.
};

// Turns off every rule that is not selected (if any is), and those ignored. Throws UsageError.
void choose_rules(RuleSettings& settings, const std::vector<std::string>& select,
                  const std::vector<std::string>& ignore);

const Rule& rule_named(std::string_view name);  // Throws UsageError.

}  // namespace hullcheck
