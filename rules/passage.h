// Measures how much of a doorway or a flight of stairs the collision leaves passable.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

// The largest upright rectangle of a doorway that stays open, and the colliders that block the rest.
struct Passage {
  double width = 0;
  double height = 0;
  std::vector<size_t> blockers;
};
Passage passage_through(const Doorway& way, const Cover& cover, const Character& character);

// The worst obstacles that a character meets when it walks up the middle of a flight of stairs.
struct Climb {
  double lip = 0;    // The height of the highest lip.
  double top = 0;    // The path's greatest height above the foot of the stairs.
  double slope = 0;  // Degrees; of a slope that is too steep and higher than a step, or 0.
  Vec3 lip_place = Vec3::Zero();
  Vec3 slope_place = Vec3::Zero();
  std::vector<size_t> underfoot;
};
Climb climb_up(const Flight& flight, const Cover& cover, const Character& character);

}  // namespace hullcheck
