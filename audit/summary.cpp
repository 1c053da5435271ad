#include "audit/summary.h"

namespace hullcheck {

Summary summarise(const Run& run) {
  Summary summary;
  for (const FileResult& file : run.files) {
    ++(file.status == Status::audited   ? summary.audited
       : file.status == Status::skipped ? summary.skipped
                                        : summary.unreadable);
    if (file.status == Status::audited && file.findings.empty()) ++summary.clean;
    for (const FindingReport& finding : file.findings) {
      ++summary.by_severity[finding.severity];
      ++summary.by_rule[finding.rule][finding.severity];
    }
  }
  return summary;
}

ExitCode exit_code(const Run& run) {
  const Summary summary = summarise(run);
  if (run.fail_on && summary.by_severity.lower_bound(*run.fail_on) != summary.by_severity.end())
    return exit_findings;
  return summary.unreadable > 0 ? exit_unreadable : exit_clean;
}

}  // namespace hullcheck
