// The body is pushed at a wall, thin side first.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

// Where in a step the body would reach the wall. The first is the worst: it arrives with a whole step to go.
constexpr std::array push_phases{0.0, 0.25, 0.5, 0.75};
constexpr double just_clear = 8e-4;  // m; the least gap at which Bullet sees no contact
constexpr double fastest_push = 20;  // m/s

// The body travels along Z; `side` is 1 or -1.
bool gets_through(const Stage& stage, const BodyShape& shape, double side, double speed, double phase,
                  Recording* recording) {
  const SimSettings& settings = stage.settings;
  const double stride = speed / settings.rate;
  const double front = side > 0 ? shape.bounds.max().z() : -shape.bounds.min().z();
  const double run_up = recording != nullptr ? 8 : 1;  // Whole steps, which change nothing but the replay.
  const double wall = front + just_clear + (run_up + phase) * stride + settings.wall / 2;
  PhysicsWorld world(settings.rate, recording);
  btRigidBody& body = world.add(shape, Motion::free, Transform::Identity());
  body.setAngularFactor(0);  // It is held square.
  body.setLinearFactor({0, 0, 1});
  const Vec3 size = 1.5 * shape.bounds.sizes();
  world.add_box({size.x() + 0.5, size.y() + 0.5, settings.wall}, Motion::fixed,
                moved_to({shape.bounds.center().x(), shape.bounds.center().y(), side * wall}));

  const double beyond = wall + settings.wall / 2 + shape.bounds.sizes().z() - front;
  for (int stalled = 0; stalled < 3;) {
    const double before = side * position_of(body).z();
    body.setLinearVelocity({0, 0, side * speed});
    world.step();
    const double now = side * position_of(body).z();
    stalled += now - before < stride / 2 ? 1 : 0;
    if (now < beyond) continue;
    world.note("tunnelled");
    for (int step = 0; step < 8 && recording != nullptr; ++step) world.step();
    return true;
  }
  world.note("stopped");
  return false;
}

double safe_speed(const Stage& stage, const BodyShape& shape) {
  constexpr double precision = 0.01;  // m/s
  const auto holds = [&](double speed) {
    return !gets_through(stage, shape, 1, speed, 0, nullptr) &&
           !gets_through(stage, shape, -1, speed, 0, nullptr);
  };
  if (holds(fastest_push)) return fastest_push;
  Interval limit{0, fastest_push};
  while (limit.length() > precision) (holds(limit.middle()) ? limit.low : limit.high) = limit.middle();
  return limit.low;
}

ScenarioResult run_push(const Stage& stage) {
  if (std::string why = why_not_carried(stage); !why.empty()) return skipped(std::move(why));
  const BodyShape shape(stage.body(), stage.index, to_prop_space(stage.art()));
  constexpr std::array shares{1.0, 0.75, 0.5};
  Matrix matrix =
      run_matrix(stage, 2 * shares.size() * push_phases.size(), [&](size_t cell, Recording* recording) {
        const double side = cell % 2 == 0 ? 1 : -1;
        const double phase = push_phases[cell / 2 % push_phases.size()];
        const double speed = stage.settings.speed * shares[cell / 2 / push_phases.size()];
        const bool through = gets_through(stage, shape, side, speed, phase, recording);
        return CellOutcome{through, through ? -speed : speed,
                           fmt::format("{} first at {:.2f} m/s, offset {:g} of a step",
                                       side > 0 ? "front" : "back", speed, phase)};
      });

  ScenarioResult& result = matrix.result;
  const double safe = result.measured["safe_speed"] = safe_speed(stage, shape);
  result.measured["speed"] = stage.settings.speed;
  result.message = fmt::format("a {} wall stops it up to {:.1f} m/s{}", format_length(stage.settings.wall),
                               safe, safe < fastest_push ? "" : " at least");
  if (matrix.failed > 0) {
    result.verdict = verdict_on_tunnelling(stage);
    result.message = fmt::format("goes through a {} wall from {:.1f} m/s", format_length(stage.settings.wall),
                                 std::min(safe, -matrix.worst));
  }
  return result;
}

}  // namespace

Scenario push_scenario() {
  return {{.name = "push", .guards_fixes = true, .about_thinness = true}, run_push};
}

}  // namespace hullcheck::runtime
