// The work on one file, as a plain value that can be sent to a worker.
#pragma once

#include "audit/config/discover.h"
#include "audit/results/result.h"

namespace hullcheck {

// A `survey` only finds out what a scene places.
enum class Task { audit, inspect, sim, fix, apply, survey, why };

// Which meshes `generate` makes collision for. It runs as a `fix` that repairs nothing else.
enum class Generation { none, missing, replace };

inline bool makes_fixes(Task task) { return task == Task::fix || task == Task::apply; }

inline bool reports_findings(Task task) { return task == Task::audit || makes_fixes(task); }

struct Job {
  Task task = Task::audit;
  Input input;
  std::vector<FixReport> planned;  // For `apply`: the fixes to verify again.
  std::vector<Path> scenes;  // Other scenes that place what this job may change. A fix must hold in them too.
  std::vector<FileOutput> rewritten;  // The new contents of files that this run has fixed, but not in place.
  // Of this file and the files that it places, those that a level in the run simulates.
  std::vector<Path> simulated;
  bool is_never_solid = false;      // The run's levels and Blueprints place it, but never with collision.
  bool is_unplaced = false;         // The run has levels or Blueprints, and none of them places it.
  bool is_given_collision = false;  // It is a mesh file, and a scene of the run gives it collision.
  bool timeline = false;
  bool replay = false;
  Path through;                    // The file whose opening props are to fit through.
  std::string body;                // For `why`: a pattern for the bodies to ask about; empty for all.
  std::optional<Symptom> symptom;  // For `why`: the symptom to ask about; absent for all.
  bool draw = false;               // Add what the review page needs.
  bool geometry = false;           // For `inspect`: add the colliders' meshes.
  bool for_import = false;         // Side files are listed even if nothing is fixed, and are never changed.
  bool rewrite_packages = false;   // Write patched copies of packages, as well as the editor script.
  Generation generation = Generation::none;
};

}  // namespace hullcheck
