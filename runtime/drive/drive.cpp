// A car scrapes along a rail or a wall, or runs nose down along a road. It keeps its world heading, and
// nothing steers it.
#include "runtime/drive/car.h"

namespace hullcheck::runtime {
namespace {

ScenarioResult run_drive(const Stage& stage) {
  if (may_move(stage.body())) return skipped("it moves");
  if (stage.shape(stage.index).empty()) return skipped("it makes no physics body");
  constexpr double shortest_alone = 3;       // m
  constexpr double shortest_in_a_row = 0.9;  // m
  const double length = stage.art().frame().size.x();
  if (length < shortest_in_a_row) return skipped("it is too short to drive along");
  const std::vector<CarTrack> tracks = tracks_on(
      stage.art(), stage.settings.drive, length < shortest_alone ? shortest_in_a_row : shortest_alone);
  if (tracks.empty()) return skipped("it is not shaped like a rail, a wall or a road");
  const Course course = course_of(stage);
  if (length < shortest_alone && !is_continued(stage, course))
    return skipped("it is under 3 m long, and no similar piece continues it");
  const auto is_only_its_art = [&](size_t piece) {
    return std::ranges::all_of(stage.scene[piece].colliders, [](const Collider& collider) {
      return collider.nature == Nature::art_itself;
    });
  };
  if (std::ranges::all_of(course.solid, is_only_its_art)) return skipped("its collision is its mesh");

  constexpr std::array shares{1.0, 0.4, 0.16};  // Of the top speed.
  constexpr std::array wall_angles{2.0, 8.0};
  constexpr std::array road_angles{1.0, 3.0};
  constexpr size_t runs_a_track = shares.size() * wall_angles.size() * 2;
  int most_hits = 0;
  double highest_ledge = 0;
  std::map<size_t, size_t> culprits;  // By trial.
  Matrix matrix = run_matrix(stage, tracks.size() * runs_a_track, [&](size_t trial, Recording* recording) {
    const CarTrack& track = tracks[trial / runs_a_track];
    const size_t speed = trial / 4 % shares.size();
    const CarRun run{stage.settings.drive.top_speed * shares.at(speed),
                     (track.is_road ? road_angles : wall_angles).at(trial / 2 % 2),
                     trial % 2 == 0 ? 1.0 : -1.0, static_cast<double>(trial / 2 % 3) / 3,
                     (trial / 2 + speed) % 2 == 1};
    const CarOutcome car = drive_a_car(course, track, run, recording);
    Trial outcome{car.mishap, 0,
                  fmt::format("along {} at {:.0f} km/h, {:g}° into it", side_facing(track.outward()),
                              3.6 * run.speed, run.angle)};
    // The body's own faults rank worst, then higher ledges, then higher speeds.
    outcome.badness =
        (car.culprit == stage.index ? 1000 : 0) + std::round(100 * car.ledge) + run.speed / 1000;
    culprits[trial] = car.culprit;
    most_hits = std::max(most_hits, car.hits);
    highest_ledge = std::max(highest_ledge, car.ledge);
    return outcome;
  });

  ScenarioResult& result = matrix.result;
  if (most_hits == 0) return skipped("a car finds no collision along it");
  result.measured["hits"] = most_hits;
  result.measured["ledge"] = highest_ledge;
  result.measured["speed"] = stage.settings.drive.top_speed;
  result.message = fmt::format("a car slid along it at up to {:.0f} km/h, and each scrape counted as one hit",
                               3.6 * stage.settings.drive.top_speed);
  if (matrix.failed == 0) return result;
  // If a neighbour's collider is to blame, the neighbour fails in its own run and this body only gets advice.
  if (const size_t culprit = culprits[result.worst_trial]; culprit != stage.index) result.suspect = culprit;
  result.verdict = result.suspect ? Verdict::advice : Verdict::fail;
  result.is_conclusive = true;
  result.message = result.mishaps.front().what;
  result.remedy =
      fmt::format("Make {} follow the mesh, so that it meets the next collider flush and without a gap.",
                  result.mishaps.front().colliders.front());
  return result;
}

}  // namespace

Scenario drive_scenario() { return {{.name = "drive", .symptoms = {Symptom::snag}}, run_drive}; }

}  // namespace hullcheck::runtime
