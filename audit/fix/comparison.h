// One file's world before some fixes and after them.
#pragma once

#include "audit/fix/revision.h"

namespace hullcheck {

// Maps each body's index before the fixes to its index after them. Absent for a body that had no art and has
// lost all its colliders.
using BodyMap = std::vector<std::optional<size_t>>;

// Looks findings up by body, so that judging one of many fixes does not go through all of a file's findings.
class FindingsByBody {
 public:
  explicit FindingsByBody(const Findings& findings);
  std::set<size_t> concerning(const std::set<size_t>& bodies) const;  // Indices into the findings.

 private:
  std::multimap<size_t, size_t> indices_;
};

struct Comparison {
  Comparison(Applied settings, World old_world, World new_world, Findings old_findings,
             Findings new_findings);

  Applied applied;  // That file's settings.
  World before;
  World after;
  BodyMap body_map;
  Findings found_before;  // From every rule, since disabled rules still guard against new faults.
  Findings found_after;
  FindingsByBody index_before;
  FindingsByBody index_after;
  std::set<size_t> new_bodies;  // Those of `after` that have no counterpart before.

  // Fixes that share a neighbour, such as a floor, share its simulations. The key is the world, the body and
  // the scenarios.
  mutable std::map<std::tuple<bool, size_t, bool>, std::vector<ScenarioResult>> simulated;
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
