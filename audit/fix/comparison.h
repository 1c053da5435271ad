// One file's world before some fixes and after them.
#pragma once

#include "audit/fix/revision.h"

namespace hullcheck {

// Maps each body's index before the fixes to its index after them. Absent for a body that had no art and has
// lost all its colliders.
using BodyMap = std::vector<std::optional<size_t>>;

struct Comparison {
  Applied applied;  // That file's settings.
  World before;
  World after;
  BodyMap body_map;
  Findings found_before;  // From every rule, since disabled rules still guard against new faults.
  Findings found_after;
};

// Throws WriteError unless all the art is the same in both.
BodyMap match_bodies(const World& before, const World& after);

// The findings, before and after, that concern some bodies.
struct Balance {
  Findings before;
  Findings after;

  bool lessens(const Finding& fault) const;  // An error or a warning may be left as a note.
  bool clears(const std::string& rule) const;
  const Finding* first_new(
      Severity least = Severity::warning) const;  // Null if no rule has more errors and warnings than it had.
};
Balance balance_for(const Comparison& comparison, const std::set<size_t>& bodies);

bool concerns(const Finding& finding, const std::set<size_t>& bodies);

}  // namespace hullcheck
