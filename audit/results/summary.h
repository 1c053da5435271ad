// The results of a run, and their totals.
#pragma once

#include "audit/results/job.h"

namespace hullcheck {

struct WaiverUse {
  std::string description;
  std::string body;       // Tells apart two waivers on one line that differ only in their body.
  bool in_scope = false;  // The run checked every path that the waiver could match.
  bool used = false;
  std::string expired_on;  // Its last day, once that has passed.
};

struct Shard {
  size_t index = 0;         // From 1.
  size_t count = 0;         // 0 for a whole run.
  std::string fingerprint;  // The same for the shards of one run.
};

// Files of one format that may hold collision, but that hullcheck does not read.
struct UnreadKind {
  size_t count = 0;
  std::string first;  // The path of the first such file.
  bool require_complete = false;
};

// What the folders held besides the files that were checked.
struct Coverage {
  std::map<std::string, UnreadKind> unread;  // By extension.
  std::vector<std::string> excluded;  // Listed only if the run has scenes, which may place these files.
};

struct Run {
  Task task = Task::audit;
  std::vector<FileResult> files;
  std::vector<WaiverUse> waivers;
  Shard shard;
  std::optional<Coverage> coverage;  // Absent if only changed files are checked, as in the hook.
};

struct Summary {
  size_t audited = 0;
  size_t unreadable = 0;
  size_t skipped = 0;
  size_t clean = 0;  // Wholly checked, and with no findings.
  size_t partly_checked = 0;
  std::map<std::string, UnreadKind> unread;                  // By extension.
  size_t rules = 0;                                          // How many rules exist.
  size_t rules_run = 0;                                      // The fewest that ran on any file.
  std::map<std::pair<Engine, std::string>, size_t> engines;  // File counts, by engine and evidence.
  size_t waived = 0;
  size_t baselined = 0;
  std::vector<std::string> unused_waivers;
  std::vector<std::string> expired_waivers;
  size_t written = 0;
  size_t refused = 0;             // Files with accepted fixes that could not be written.
  std::set<std::string> scripts;  // The editor scripts: one for the run, or one for each shard.
  std::set<std::string> rewritten;
  std::map<FixState, size_t> fixes;
  std::map<Verdict, size_t> verdicts;
  std::map<Severity, size_t> by_severity;
  std::map<std::string, std::map<Severity, size_t>> by_rule;
};

Summary summarise(const Run& run);

// Whether the file has a failed scenario, a cause for a symptom, or a finding at or above its `fail_on`.
bool fails(const FileResult& file);
bool reaches_fail_on(const FindingReport& finding, const FileResult& file);

enum ExitCode { exit_clean = 0, exit_findings = 1, exit_usage = 2, exit_unreadable = 3 };
ExitCode exit_code(const Run& run);

}  // namespace hullcheck
