// Running the scenarios on the bodies of one file.
#pragma once

#include "audit/fix/revision.h"

namespace hullcheck {

// Returns every body that can move. Of a level's solid scenery, it returns only the first placement of each
// mesh.
std::vector<size_t> bodies_to_simulate(const World& world);

// The request uses the openings in the --through file, or else the doorways in the world. Throws ReadError.
SimRequest request_for(const Subject& subject, Project& project, const World& world,
                       const SimSettings& settings);

// Runs every rule, including those that the user has turned off.
Findings all_findings(const Subject& subject, const World& world);

// Calls `visit` for each body. A simulated body holds large grids, so the world's built bodies are freed
// periodically.
// It stops early if the budget is spent.
void for_each_body(World& world, const std::vector<size_t>& bodies, TimeBudget& budget,
                   const std::function<void(size_t)>& visit);

// Drops the parts of the recording that the job did not ask for, and fills in the bodies' names.
void trim_recording(ScenarioResult& result, const Job& job, const World& world);

// For `sim`. It fills in the result's scenarios, and their views if the job asks for drawings.
void simulate_file(const Subject& subject, Project& project, World world, FileResult& file);

}  // namespace hullcheck
