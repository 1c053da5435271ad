// Planning a fix, by the settings of the file that it would change.
#pragma once

#include "audit/fix/revision.h"
#include "fixers/fixer.h"

namespace hullcheck {

struct Attempt {
  Finding finding;
  Proposal proposal;
};

// The finding's rule must have a fixer.
Attempt attempt_at(const Finding& finding, const World& world, const Subject& subject);

// Why the attempt is not allowed to change its files. Empty if it is allowed.
std::string why_forbidden(const Attempt& attempt, const World& world, const Subject& subject);

// The instruction for the user, if the attempt changes a file that only an editor can save. Otherwise empty.
std::string_view by_hand_in(const Attempt& attempt, const World& world);

// The bodies that an attempt concerns: those of its finding, and every placement of those that it changes.
// A floor or a wall that the finding only runs into is left out, so that the props on it can be fixed
// together.
std::set<size_t> bodies_of(const Attempt& attempt, const World& world);

}  // namespace hullcheck
