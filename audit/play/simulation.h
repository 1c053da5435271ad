// Running the scenarios on the bodies of one file.
#pragma once

#include "audit/fix/revision.h"

namespace hullcheck {

// In a level that is all that moves, and of its solid scenery the first placement of each mesh.
std::vector<size_t> bodies_to_simulate(const World& world);

// With the openings that the job names, or else the world's own. Throws ReadError.
SimRequest request_for(const Subject& subject, Project& project, const World& world,
                       const SimSettings& settings);

// What every rule finds, whether or not the user has it switched on.
Findings all_findings(const Subject& subject, const World& world);

// Calls `visit` for each body. Simulated bodies hold grids, so now and then the world forgets those it has
// built.
void for_each_body(World& world, const std::vector<size_t>& bodies, const std::function<void(size_t)>& visit);

// Leaves of the recording only what the job asks for, and names the bodies in it.
void trim_recording(ScenarioResult& result, const Job& job, const World& world);

// For `sim`. It fills in the result's scenarios, and their views if the job asks for drawings.
void simulate_file(const Subject& subject, Project& project, World world, FileResult& file);

}  // namespace hullcheck
