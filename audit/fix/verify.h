// Trying fixes: patch the bytes, read those bytes again, and judge what they hold. That is done for the
// subject, for each changed file by itself, and for each scene that places one.
#pragma once

#include "audit/fix/attempt.h"
#include "audit/fix/comparison.h"

namespace hullcheck {

struct Trial {
  Revision after;
  BodyMap body_map;
  std::vector<FixReport>
      reports;  // One for each attempt, until time runs out: accepted, perhaps as partial, or dropped.

  bool all_passed() const { return std::ranges::count(reports, FixState::dropped, &FixReport::state) == 0; }
};

// The attempts must concern different bodies, so that each can be judged by the findings on its bodies.
// `before` gains the other scenes that had to be read.
Trial try_fixes(const Subject& subject, Revision& before, const std::vector<Attempt>& attempts);

// Patches and audits attempts that an earlier trial has passed, and keeps that trial's reports on them.
Trial redo_fixes(const Subject& subject, Revision& before, const std::vector<Attempt>& attempts,
                 std::vector<FixReport> reports);

FixReport dropped_fix(const World& world, const Finding& finding, std::string summary, std::string reason);

}  // namespace hullcheck
