// Plans: verified fixes saved for review, each with an `accepted` switch.
#pragma once

#include "audit/results/summary.h"
#include "base/json.h"

namespace hullcheck {

constexpr int plan_version = 1;

// `settings` holds the values given by flags, which `apply` must use again.
Json plan_json(const Run& run, const Json& settings);

struct PlannedFile {
  Input input;                      // Its `problem` is set if the file has changed since the plan was made.
  std::vector<FixReport> accepted;  // A fix that builds on a rejected fix says so in its `reason`.
  std::vector<Path> scenes;         // The other scenes in which the fixes were verified.
};

// NOLINTNEXTLINE(bugprone-exception-escape): an empty Json never reaches its constructor's throw.
struct Plan {
  Json settings;
  std::vector<PlannedFile> files;  // Those with an accepted fix.
};

// Looks for the plan's files relative to the current folder, then the plan's folder, then the folder in which
// the plan was made. Throws UsageError.
Plan read_plan(const Path& path);
Plan parse_plan(std::string_view text, const Path& path);

}  // namespace hullcheck
