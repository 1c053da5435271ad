// What one trial looked like, step by step, so that it can be replayed.
#pragma once

#include <string>
#include <vector>

#include "geometry/vectors.h"

namespace hullcheck {

// A change of state. If the state persists, `steps_lasted` says for how long.
struct Event {
  int step = 0;
  double time = 0;
  std::string what;
  int steps_lasted = 0;
};

// Something in a replay: one of the asset's bodies, or a box that the scenario added.
struct Actor {
  std::optional<size_t> body;
  Vec3 size = Vec3::Zero();
  // One pose per step; a static actor has only one. A body's poses are relative to its authored pose.
  std::vector<Transform> poses;
  std::string name;  // The body's name, copied because the report outlives the world.
};

struct Recording {
  double rate = 60;
  std::vector<Actor> actors;
  std::vector<Event> timeline;
};

}  // namespace hullcheck
