// Running one scenario on shapes that a test has made.
#pragma once

#include "rules/test_support.h"
#include "runtime/fit/entrances.h"
#include "runtime/simulate.h"

namespace hullcheck::test {

// `through` holds the doorway. If it is empty, the doorways found in `parts` are used.
inline ScenarioResult outcome(const std::string& scenario, const Parts& parts, size_t body = 0,
                              SimSettings settings = {}, const Parts& through = {}) {
  settings.scenarios = {scenario};
  const World scene(asset_of(parts));
  const auto entrances = std::make_shared<std::vector<Entrance>>(
      through.empty() ? doorways_in(scene) : entrances_of_file(World(asset_of(through))));
  return simulate(scene, body, settings, {.records = true, .finds_remedies = true, .entrances = entrances})
      .at(0);
}

inline Parts panel(double thickness) { return fitted("Panel", {block(1.2, 0.7, thickness)}); }

// The left jamb, the right one, and the lintel.
inline Slabs wall_with_a_door(double width, double height = 2) {
  return {slab(-2, -width / 2, 0, 3, -0.1, 0.1), slab(width / 2, 2, 0, 3, -0.1, 0.1),
          slab(-width / 2, width / 2, height, 3, -0.1, 0.1)};
}

inline std::vector<std::string> events_of(const ScenarioResult& result) {
  std::vector<std::string> events;
  events.reserve(result.recording.timeline.size());
  for (const Event& event : result.recording.timeline) events.push_back(event.what);
  return events;
}

}  // namespace hullcheck::test
