// The results of a run, and their totals.
#pragma once

#include "audit/results/job.h"

namespace hullcheck {

struct WaiverUse {
  std::string description;
  std::string body;       // Two waivers on one line may differ in nothing else.
  bool in_scope = false;  // The run looked everywhere that it might apply.
  bool used = false;
  std::string expired_on;  // Its last day, once that has passed.
};

struct Shard {
  size_t index = 0;         // From 1.
  size_t count = 0;         // 0 for a whole run.
  std::string fingerprint;  // The same for the shards of one run.
};

// Files of one kind that may hold collision, and that we do not read.
struct UnreadKind {
  size_t count = 0;
  std::string first;  // Its path.
  bool require_complete = false;
};

// What the folders held besides the files that were checked.
struct Coverage {
  std::map<std::string, UnreadKind> unread;  // By ending.
  std::vector<std::string> excluded;         // Only if there are scenes, which may place them.
};

struct Run {
  Task task = Task::audit;
  std::vector<FileResult> files;
  std::vector<WaiverUse> waivers;
  Shard shard;
  std::optional<Coverage> coverage;  // Absent where only changed files are looked at, as by the hook.
};

struct Summary {
  size_t audited = 0;
  size_t unreadable = 0;
  size_t skipped = 0;
  size_t clean = 0;  // Wholly checked, and with no findings.
  size_t partly_checked = 0;
  std::map<std::string, UnreadKind> unread;                  // By ending, or "Blueprint".
  size_t rules = 0;                                          // That there are.
  size_t rules_run = 0;                                      // On the file that had the fewest.
  std::map<std::pair<Engine, std::string>, size_t> engines;  // With what showed each.
  size_t waived = 0;
  size_t baselined = 0;
  std::vector<std::string> unused_waivers;
  std::vector<std::string> expired_waivers;
  size_t written = 0;
  size_t refused = 0;             // Files with accepted fixes that could not be written.
  std::set<std::string> scripts;  // For the editor: one, or one from each shard.
  std::set<std::string> rewritten;
  std::map<FixState, size_t> fixes;
  std::map<Verdict, size_t> verdicts;
  std::map<Severity, size_t> by_severity;
  std::map<std::string, std::map<Severity, size_t>> by_rule;
};

Summary summarise(const Run& run);

// Whether it has a failed scenario, a cause for a symptom, or a finding at or above its `fail_on`.
bool fails(const FileResult& file);
bool reaches_fail_on(const FindingReport& finding, const FileResult& file);

enum ExitCode { exit_clean = 0, exit_findings = 1, exit_usage = 2, exit_unreadable = 3 };
ExitCode exit_code(const Run& run);

}  // namespace hullcheck
