// The trials that `carry` is made of: doorways, a post, a tow, a wall, picking up and putting down.
#pragma once

#include "runtime/scenario.h"

namespace hullcheck::runtime {

// A trial's badness, by what went wrong in it.
namespace harm {
constexpr double none = -1;
constexpr double needs_the_valve = 0;
constexpr double falls_on_release = 1;
constexpr double sticks = 2;
constexpr double passes_through = 3;
constexpr double only_its_collision_sticks = 4;
constexpr double freezes = 5;
}  // namespace harm

// Measurements gathered over all the trials.
struct CarryRecord {
  double deepest_overlap = 0;
  double steepest_tilt = 0;
  double valve_lift = 0;
  double largest_correction = 0;
  int tows_started = 0;
};

using CarryTrial = std::function<Trial(Recording*)>;

// Each returned trial updates `record` when it is run.
std::vector<CarryTrial> carry_trials(const Stage& stage, CarryRecord& record);

}  // namespace hullcheck::runtime
