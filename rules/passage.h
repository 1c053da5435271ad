// What collision leaves of the ways that the art offers.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

// The largest upright rectangle that is left of a doorway, and what takes the rest.
struct Passage {
  double width = 0;
  double height = 0;
  std::vector<size_t> blockers;
};
Passage passage_through(const Doorway& way, const Cover& cover, const Character& character);

// The worst of what a character meets on the way up the middle of a flight.
struct Climb {
  double lip = 0;    // The highest.
  double top = 0;    // Its greatest height above the foot.
  double slope = 0;  // Degrees; the steepest that rises by more than a step.
  Vec3 lip_place = Vec3::Zero();
  Vec3 slope_place = Vec3::Zero();
  std::vector<size_t> underfoot;
};
Climb climb_up(const Flight& flight, const Cover& cover, const Character& character);

}  // namespace hullcheck
