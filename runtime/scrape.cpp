// A ball slides along a side that looks flat. If the ball strikes a step in the collision, a game would count
// an extra hit.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double probe_radius = 0.05;   // m
constexpr double shortest_slide = 0.3;  // m
constexpr double longest_slide = 40;    // m
constexpr double longest_time = 4;      // s; so only the faster trials reach the end of a long side

struct Track {
  Vec3 start = Vec3::Zero();
  Vec3 along = Vec3::UnitX();
  Vec3 normal = up;
  double length = 0;
};

// The longest straight, flat run of art along the prop's length, seen from `normal`, on a line at `across`.
Track flat_run(const Art& art, const Vec3& normal, const Vec3& across) {
  constexpr int samples = 40;
  constexpr double flatness = 0.002;  // m
  const Box& frame = art.frame();
  const Vec3 along = frame.axes.col(0);
  Track best;
  Track run;
  for (int i = 0; i < samples; ++i) {
    const Vec3 eye = frame.centre + across + along * frame.size.x() * ((i + 0.5) / samples - 0.5) +
                     normal * frame.size.norm();
    const std::vector<SurfaceHit> hits = art.surface().hits(eye, -normal, infinity);
    const bool flat = !hits.empty() && hits[0].normal.dot(normal) > 0.999;
    const bool continues =
        flat && run.length > 0 && std::abs(normal.dot(hits[0].point - run.start)) < flatness;
    if (!continues) run = flat ? Track{hits[0].point, along, normal, 1e-9} : Track{};
    if (continues) run.length = along.dot(hits[0].point - run.start);
    if (run.length > best.length) best = run;
  }
  // The ball stays clear of whatever ends the run.
  return {best.start + along * probe_radius, along, normal,
          std::min(best.length - 2 * probe_radius, longest_slide)};
}

Track reversed(const Track& track) {
  return {track.start + track.length * track.along, -track.along, track.normal, track.length};
}

struct Strikes {
  int most = 0;  // The most strikes during one contact. Making contact counts as the first.
  Vec3 last = Vec3::Zero();
};

Strikes strikes_along(const Stage& stage, const Track& track, double speed, double phase,
                      Recording* recording) {
  // A strike is a step in which this share of the speed is lost or deflected outwards.
  constexpr double jolt = 0.1;
  constexpr double parted = 0.03;  // m; a smaller hop does not end a game's contact
  const Vec3 start =
      track.start + track.along * (phase * speed / stage.settings.rate) + track.normal * (probe_radius + 0.3);
  PhysicsWorld world(stage.settings.rate, recording, -20 * track.normal);
  const Thing probe = world.add_ball(probe_radius, start);
  probe.set_friction(0);
  world.add(stage.shape(stage.index), Motion::fixed);
  const std::optional<Hit> landing = world.sweep(-0.6 * track.normal);
  if (!landing) return {};
  world.place(moved_to(start - 0.6 * landing->fraction * track.normal));

  Strikes counted{1};
  int strikes = 1;
  bool being_struck = false;
  double height_at_last_touch = track.normal.dot(probe.position());
  const double seconds = std::min(track.length / speed, longest_time);
  for (int step = 0; step < seconds * stage.settings.rate - phase - 1; ++step) {
    const double outward = track.normal.dot(probe.velocity());
    probe.set_velocity(track.along * speed + track.normal * outward);
    world.step();
    const Vec3 velocity = probe.velocity();
    const double height = track.normal.dot(probe.position());
    if (world.touching()) height_at_last_touch = height;
    if (std::abs(height - height_at_last_touch) > parted) strikes = 0;
    const bool struck = track.along.dot(velocity) < (1 - jolt) * speed ||
                        track.normal.dot(velocity) - std::max(outward, 0.0) > jolt * speed;
    if (struck && !being_struck) {
      counted.most = std::max(counted.most, ++strikes);
      counted.last = probe.position() + probe_radius * (track.along - track.normal / 2);
      world.note("struck");
    }
    being_struck = struck;
  }
  return counted;
}

ScenarioResult run_scrape(const Stage& stage) {
  if (stage.shape(stage.index).empty()) return skipped("it makes no physics body");
  const Box& frame = stage.art().frame();
  std::vector<Track> tracks;
  for (int side = 0; side < 4; ++side) {
    const int across = 2 - side / 2;
    Track best;
    for (const double place : {0.013, 0.4, -0.4}) {
      const Track track = flat_run(stage.art(), frame.axes.col(1 + side / 2) * (side % 2 == 0 ? 1 : -1),
                                   frame.axes.col(across) * frame.size[across] * place);
      if (track.length > best.length + 0.01) best = track;
    }
    if (best.length >= shortest_slide) tracks.push_back(best);
  }
  if (tracks.empty()) return skipped("it has no flat side to slide along");

  constexpr std::array speeds{1.0, 2.5, 6.0};  // m/s
  Matrix matrix =
      run_matrix(stage, 2 * speeds.size() * tracks.size(), [&](size_t trial, Recording* recording) {
        const double phase = trial % 2 == 0 ? 0 : 0.5;
        const double speed = speeds[trial / 2 % speeds.size()];
        const Track& side = tracks[trial / 2 / speeds.size()];
        const Strikes strikes =
            strikes_along(stage, phase == 0 ? side : reversed(side), speed, phase, recording);
        Trial outcome{.badness = static_cast<double>(strikes.most),
                      .label = fmt::format("along {} at {:g} m/s", side_facing(side.normal), speed)};
        if (strikes.most > 1) {
          const std::string collider = collider_at(stage.body(), strikes.last);
          outcome.mishap = {
              Symptom::snag,
              fmt::format("a ball that slid along {} caught on {}, so one scrape counted as {} hits",
                          side_facing(side.normal), collider, strikes.most),
              {collider},
              strikes.last};
        }
        return outcome;
      });

  ScenarioResult& result = matrix.result;
  result.measured["strikes"] = matrix.worst;
  result.message = "each scrape along a flat side counted as one hit";
  if (matrix.failed == 0) return result;
  result.verdict = Verdict::advice;
  result.message = result.mishaps.front().what;
  result.remedy = fmt::format("Make {} smooth there, and flush with the colliders beside it.",
                              result.mishaps.front().colliders.front());
  return result;
}

}  // namespace

Scenario scrape_scenario() { return {{.name = "scrape", .symptoms = {Symptom::snag}}, run_scrape}; }

}  // namespace hullcheck::runtime
