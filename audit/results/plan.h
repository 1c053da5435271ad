// Plans: verified fixes saved for review, each with an `accepted` switch.
#pragma once

#include "audit/results/summary.h"
#include "base/json.h"

namespace hullcheck {

constexpr int plan_version = 1;

// `settings` are those that flags gave, which `apply` must use again.
Json plan_json(const Run& run, const Json& settings);

struct PlannedFile {
  Input input;                      // Its `problem` is set if it has changed since the plan was made.
  std::vector<FixReport> accepted;  // One that builds on a rejected fix says so in its `reason`.
  std::vector<Path> scenes;         // In which the fixes were verified too.
};

struct Plan {
  Json settings;
  std::vector<PlannedFile> files;  // Those with an accepted fix.
};

// Paths are looked for from the current folder, then from the plan's, then from where the plan was made.
// Throws UsageError.
Plan read_plan(const Path& path);
Plan parse_plan(std::string_view text, const Path& path);

}  // namespace hullcheck
