// All the work on one file.
#pragma once

#include "audit/config/config_file.h"
#include "audit/discover.h"
#include "audit/result.h"
#include "audit/settings.h"

namespace hullcheck {

enum class Task { audit, inspect, sim, fix, apply };

inline bool makes_fixes(Task task) { return task == Task::fix || task == Task::apply; }

inline bool reports_findings(Task task) { return task == Task::audit || makes_fixes(task); }

struct Job {
  Task task = Task::audit;
  Input input;
  std::shared_ptr<const Settings> settings = std::make_shared<Settings>();
  std::vector<FixReport> planned;  // For `apply`: the fixes to verify again.
  std::vector<Waiver> waivers;     // What these cover is not fixed.
  std::map<Path, Path> stand_ins;  // Sources that this run has already fixed, and where their new bytes are.
  bool timeline = false;
  bool draw = false;        // Add what the review page needs; for `inspect`, the colliders' meshes.
  bool for_import = false;  // Side files are listed even if nothing is fixed, and are never changed.
};

// Reads files and writes none. Never throws for a bad file: that is a result.
FileResult examine(const Job& job);

}  // namespace hullcheck
