// Running the scenarios on an asset. Nothing of Bullet shows here.
#pragma once

#include <map>
#include <set>

#include "geometry/ways.h"
#include "model/together.h"

namespace hullcheck {

struct SimSettings {
  double rate = 60;    // Steps a second.
  double speed = 2.5;  // m/s; of a pushed prop
  double wall = 0.05;  // m; the thickness of the wall, and of the post
  Character character;
  // The rules' limits, which the runtime is told rather than asks for.
  double plate_limit = 0.025;  // m
  double rod_limit = 0.015;    // m
  double kit_depth = default_kit_depth;
  std::set<std::string, std::less<>> scenarios;  // Empty for all.
};

enum class Verdict { pass, fail, advice, skip };
std::string_view name_of(Verdict verdict);

// A change of state. One that lasts says for how long.
struct Event {
  int step = 0;
  double time = 0;
  std::string what;
  int steps_lasted = 0;
};

// Something in a replay: one of the asset's bodies, or a box that the scenario brought.
struct Actor {
  std::optional<size_t> body;
  Vec3 size = Vec3::Zero();
  // One a step, or one in all if it stands still. A body's carry it from its place in the file.
  std::vector<Transform> poses;
};

struct Recording {
  double rate = 60;
  std::vector<Actor> actors;
  std::vector<Event> timeline;
};

struct ScenarioResult {
  std::string name;
  std::string body;
  Verdict verdict = Verdict::skip;
  std::string message;
  std::map<std::string, double> measured;  // In SI units.
  size_t worst_cell = 0;
  std::string worst;  // That cell's pose, speed and offset.
  Recording recording;
};

// Cells are laid out by the render mesh, so a number means the same run before and after a fix.
struct RecordRequest {
  bool wanted = false;
  std::optional<size_t> cell;  // The worst, if none is given.
};

struct ScenarioInfo {
  std::string_view name;
  bool guards_fixes = false;    // A fix may not turn it from pass to fail.
  bool about_thinness = false;  // It cannot fail on a body that meets the thickness limits.
};
std::vector<ScenarioInfo> all_scenarios();

// The settings' scenarios, on one body among its neighbours. The same input gives the same bits.
std::vector<ScenarioResult> simulate(const World& scene, size_t body, const SimSettings& settings,
                                     const RecordRequest& record = {});

// Whether the body's collision, taken as a whole, is as thick as the rules ask.
bool meets_thickness_limits(const Body& body, const SimSettings& settings);

}  // namespace hullcheck
