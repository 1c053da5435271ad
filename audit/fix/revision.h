// A file at one point of its repair, and the tools that read and check it.
#pragma once

#include "audit/config/configuration.h"
#include "audit/fix/time_budget.h"
#include "audit/results/job.h"
#include "importers/project.h"
#include "rules/checker.h"

namespace hullcheck {

// What a worker keeps from one job to the next.
struct Workbench {
  std::function<Applied(const Path&)> settings_for = [](const Path&) { return Applied{}; };
  std::shared_ptr<Shelf> shelf = std::make_shared<Shelf>();
  Checker checker{};
  bool limits_time = false;  // Only a worker does.
  TimeBudget budget{};       // For the current job.
};

// The file that is being checked or repaired.
struct Subject {
  const Job& job;
  Workbench& bench;
  Path file = job.input.path;
  Applied applied = bench.settings_for(file);

  const Settings& settings() const { return *applied.settings; }
};

struct Revision {
  Project project;
  World world;
  Findings findings;  // Includes hidden and inherited findings. A waived finding hides no others.
};

// Throws ReadError.
Revision revision_of(const Subject& subject, Project project);

bool is_waived(const Finding& finding, const World& world, const Applied& applied);

}  // namespace hullcheck
