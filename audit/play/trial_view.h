// What the review page draws for a scenario's result, or for an answer of `why`.
#pragma once

#include "audit/fix/drawing.h"
#include "model/world.h"

namespace hullcheck {

// Shows the body, with a replay of the scenario's worst trial if `scenario` is not null. The colliders named
// in `blamed` are flagged; if there are none, those that the scenario blames are.
std::string trial_view(const World& world, size_t body, const ScenarioResult* scenario,
                       std::vector<std::string> blamed, MeshStore& meshes);

}  // namespace hullcheck
