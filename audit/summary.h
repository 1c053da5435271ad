// The results of a run, and their totals.
#pragma once

#include "audit/examine.h"

namespace hullcheck {

struct WaiverUse {
  std::string description;
  bool in_scope = false;  // The run looked everywhere that it might apply.
  bool used = false;
};

struct Shard {
  size_t index = 0;         // From 1.
  size_t count = 0;         // 0 for a whole run.
  std::string fingerprint;  // The same for the shards of one run.
};

struct Run {
  Task task = Task::audit;
  std::vector<FileResult> files;
  std::vector<WaiverUse> waivers;
  Shard shard;
};

struct Summary {
  size_t audited = 0;
  size_t unreadable = 0;
  size_t skipped = 0;
  size_t clean = 0;
  size_t waived = 0;
  size_t baselined = 0;
  std::vector<std::string> unused_waivers;
  size_t written = 0;
  size_t refused = 0;  // Files with accepted fixes that could not be written.
  std::map<FixState, size_t> fixes;
  std::map<Verdict, size_t> verdicts;
  std::map<Severity, size_t> by_severity;
  std::map<std::string, std::map<Severity, size_t>> by_rule;
};

Summary summarise(const Run& run);

// Whether it has a failed scenario, or a finding at or above its `fail_on`.
bool fails(const FileResult& file);
bool reaches_fail_on(const FindingReport& finding, const FileResult& file);

enum ExitCode { exit_clean = 0, exit_findings = 1, exit_usage = 2, exit_unreadable = 3 };
ExitCode exit_code(const Run& run);

}  // namespace hullcheck
