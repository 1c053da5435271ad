#include "audit/summary.h"

namespace hullcheck {

Summary summarise(const Run& run) {
  Summary summary;
  for (const FileResult& file : run.files) {
    ++(file.status == Status::audited   ? summary.audited
       : file.status == Status::skipped ? summary.skipped
                                        : summary.unreadable);
    if (file.status == Status::audited && findings_on_disk(file).empty()) ++summary.clean;
    summary.written += file.repair.written ? 1 : 0;
    summary.refused += file.repair.refusal.empty() ? 0 : 1;
    for (const ScenarioResult& scenario : file.scenarios) ++summary.verdicts[scenario.verdict];
    for (const FixReport& fix : file.repair.fixes) ++summary.fixes[fix.state];
    for (const FindingReport& finding : findings_on_disk(file)) {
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
  if (summary.verdicts.contains(Verdict::fail)) return exit_findings;
  return summary.unreadable + summary.refused > 0 ? exit_unreadable : exit_clean;
}

}  // namespace hullcheck
