#include "audit/results/summary.h"

#include "rules/catalogue.h"

namespace hullcheck {

Summary summarise(const Run& run) {
  Summary summary;
  summary.rules = summary.rules_run = std::ranges::count_if(all_rules(), &Rule::checks_assets);
  if (run.coverage) summary.unread = run.coverage->unread;
  for (const FileResult& file : run.files) {
    ++(file.status == Status::audited   ? summary.audited
       : file.status == Status::skipped ? summary.skipped
                                        : summary.unreadable);
    if (file.status == Status::audited) {
      summary.partly_checked += file.unchecked.empty() ? 0 : 1;
      summary.clean += file.unchecked.empty() && findings_on_disk(file).empty() ? 1 : 0;
      summary.rules_run = std::min(summary.rules_run, summary.rules - file.rules_left_out);
      ++summary.engines[{file.engine, file.engine_origin}];
    }
    summary.waived += file.waived;
    summary.baselined += file.baselined;
    summary.written += file.repair.written ? 1 : 0;
    if (!file.repair.script.empty()) summary.scripts.insert(file.repair.script);
    summary.rewritten.insert(file.repair.rewritten.begin(), file.repair.rewritten.end());
    summary.refused += file.repair.refusal.empty() ? 0 : 1;
    for (const ScenarioResult& scenario : file.scenarios) ++summary.verdicts[scenario.verdict];
    for (const FixReport& fix : file.repair.fixes) ++summary.fixes[fix.state];
    for (const FindingReport& finding : findings_on_disk(file)) {
      ++summary.by_severity[finding.severity];
      ++summary.by_rule[finding.rule][finding.severity];
    }
  }
  for (const WaiverUse& waiver : run.waivers) {
    if (!waiver.expired_on.empty()) {
      summary.expired_waivers.push_back(
          fmt::format("{}; its last day was {}", waiver.description, waiver.expired_on));
    } else if (waiver.in_scope && !waiver.used && run.shard.count == 0) {
      summary.unused_waivers.push_back(waiver.description);
    }
  }
  return summary;
}

bool reaches_fail_on(const FindingReport& finding, const FileResult& file) {
  return file.fail_on && finding.severity >= *file.fail_on;
}

bool fails(const FileResult& file) {
  const auto is_failing = [&](const FindingReport& finding) { return reaches_fail_on(finding, file); };
  return std::ranges::any_of(findings_on_disk(file), is_failing) ||
         std::ranges::count(file.scenarios, Verdict::fail, &ScenarioResult::verdict) > 0 ||
         std::ranges::any_of(file.answers, &Answer::has_cause);
}

ExitCode exit_code(const Run& run) {
  const Summary summary = summarise(run);
  if (std::ranges::any_of(run.files, fails)) return exit_findings;
  const bool falls_short =
      std::ranges::any_of(
          run.files,
          [](const FileResult& file) { return file.require_complete && !file.unchecked.empty(); }) ||
      std::ranges::any_of(summary.unread, [](const auto& kind) { return kind.second.require_complete; });
  return summary.unreadable + summary.refused > 0 || falls_short ? exit_unreadable : exit_clean;
}

}  // namespace hullcheck
