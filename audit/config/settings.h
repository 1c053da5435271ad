// The settings that apply to one file: a struct for each module, and the audit's own settings.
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
  bool accept_all = false;          // Also accept the fixes that would wait for review.
  std::vector<std::string> select;  // Empty for every rule.
  std::vector<std::string> ignore;
  std::optional<Severity> fail_on = Severity::error;  // If absent, no finding fails the run.
  bool require_complete = false;
  Path baseline;              // Empty for none.
  double seconds = 120;       // The time limit for one file.
  size_t memory_mb = 8192;    // The memory limit for one worker.
  std::string fingerprint;    // A hash of all the settings above.
  std::string decoders;       // Stamps of the mesh decoder libraries, taken before any was loaded.
  std::string engine_origin;  // The flag or the line of a config that names the engine.
};

// Disables the ignored rules and, unless `select` is empty, every rule that is not in it. Throws UsageError.
void choose_rules(RuleSettings& settings, const std::vector<std::string>& select,
                  const std::vector<std::string>& ignore);

const Rule& rule_named(std::string_view name);  // Throws UsageError.

}  // namespace hullcheck
