// Simulating a fix: the same scenarios before it and after it, in each distinct use of what it changes.
#pragma once

#include "audit/fix/comparison.h"

namespace hullcheck {

struct Proof {
  bool cures = false;  // A scenario went from fail to pass.
  std::string harm;    // Set if a scenario that guards fixes went from pass to fail.
  // The results for the changed bodies and their neighbours. Other placements add only verdicts that changed.
  std::vector<ScenarioChange> scenarios;
};

// Whether the body's collision is the same solid afterwards, on every layer, so that no scenario could tell.
bool keeps_its_solid(const Comparison& comparison, size_t body);

// `changed` holds one placement of each changed body. `in_the_fault` holds the bodies of the finding.
Proof prove(const Comparison& comparison, const std::set<size_t>& changed,
            const std::set<size_t>& in_the_fault);

// The same proof's `harm` alone, which takes half the simulating.
std::string harm_of_change(const Comparison& comparison, const std::set<size_t>& changed);

}  // namespace hullcheck
