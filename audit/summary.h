// The results of a run, and their totals.
#pragma once

#include "audit/examine.h"

namespace hullcheck {

struct Run {
  Task task = Task::audit;
  std::vector<FileResult> files;
  std::optional<Severity> fail_on = Severity::error;  // Nothing fails if it is absent.
};

struct Summary {
  size_t audited = 0;
  size_t unreadable = 0;
  size_t skipped = 0;
  size_t clean = 0;
  size_t written = 0;
  size_t refused = 0;  // Files with accepted fixes that could not be written.
  std::map<FixState, size_t> fixes;
  std::map<Verdict, size_t> verdicts;
  std::map<Severity, size_t> by_severity;
  std::map<std::string, std::map<Severity, size_t>> by_rule;
};

Summary summarise(const Run& run);

enum ExitCode { exit_clean = 0, exit_findings = 1, exit_usage = 2, exit_unreadable = 3 };
ExitCode exit_code(const Run& run);

}  // namespace hullcheck
