// The body is pushed at a wall, thin side first.
#include "runtime/tunnelling.h"

namespace hullcheck::runtime {
namespace {

// The start offsets, as fractions of a step. The first is the worst case: the body starts a step right at the
// wall, so it goes in deepest.
constexpr std::array push_phases{0.0, 0.25, 0.5, 0.75};
constexpr double just_clear = 8e-4;  // m; the least gap at which Bullet sees no contact
constexpr double fastest_push = 20;  // m/s

struct Push {
  double side;  // The body travels along Z; this is 1 or -1.
  double speed;
  double rate;
  double phase = 0;
};

bool gets_through(const BodyShape& shape, double wall_thickness, const Push& push, Recording* recording) {
  const auto& [side, speed, rate, phase] = push;
  const double stride = speed / rate;
  const double front = side > 0 ? shape.bounds.max().z() : -shape.bounds.min().z();
  const double run_up = recording != nullptr ? 8 : 1;  // Whole steps, so only the replay differs.
  const double wall = front + just_clear + (run_up + phase) * stride + wall_thickness / 2;
  PhysicsWorld world(rate, recording);
  const Thing body = world.add(shape, Motion::free, Transform::Identity());
  body.limit_turning(Vec3::Zero());  // The body stays square to the wall.
  body.limit_moving(Vec3::UnitZ());
  const Vec3 size = 1.5 * shape.bounds.sizes();
  world.add_box({size.x() + 0.5, size.y() + 0.5, wall_thickness}, Motion::fixed,
                moved_to({shape.bounds.center().x(), shape.bounds.center().y(), side * wall}));

  const double beyond = wall + wall_thickness / 2 + shape.bounds.sizes().z() - front;
  for (int stalled = 0; stalled < 3;) {
    const double before = side * body.position().z();
    body.set_velocity({0, 0, side * speed});
    world.step();
    const double now = side * body.position().z();
    stalled += now - before < stride / 2 ? 1 : 0;
    if (now < beyond) continue;
    world.note("tunnelled");
    for (int step = 0; step < 8 && recording != nullptr; ++step) world.step();
    return true;
  }
  world.note("stopped");
  return false;
}

ScenarioResult run_push(const Stage& stage) {
  if (std::string why = why_not_carried(stage); !why.empty()) return skipped(std::move(why));
  const SimSettings& settings = stage.settings;
  const BodyShape shape(stage.body(), stage.index, to_prop_space(stage.art()));
  constexpr std::array shares{1.0, 0.75, 0.5};
  Matrix matrix =
      run_matrix(stage, 2 * shares.size() * push_phases.size(), [&](size_t trial, Recording* recording) {
        const Push push{trial % 2 == 0 ? 1.0 : -1.0, settings.speed * shares[trial / 2 / push_phases.size()],
                        settings.rate, push_phases[trial / 2 % push_phases.size()]};
        std::string label = fmt::format("{} first at {:.2f} m/s, offset {:g} of a step",
                                        push.side > 0 ? "front" : "back", push.speed, push.phase);
        if (!gets_through(shape, settings.wall, push, recording)) return Trial{{}, push.speed, label};
        return Trial{Mishap{Symptom::tunnel}, -push.speed, label};
      });

  const auto wall_holds = [&](double speed, double rate) {
    return !gets_through(shape, settings.wall, {1, speed, rate}, nullptr) &&
           !gets_through(shape, settings.wall, {-1, speed, rate}, nullptr);
  };
  constexpr double precision = 0.01;  // m/s
  const double safe = highest_that_holds(fastest_push, precision,
                                         [&](double speed) { return wall_holds(speed, settings.rate); });
  ScenarioResult& result = matrix.result;
  result.measured["safe_speed"] = safe;
  result.measured["speed"] = settings.speed;
  result.message =
      fmt::format("a {} wall stopped it at speeds up to {:.1f} m/s{}", format_length(settings.wall), safe,
                  safe < fastest_push ? "" : ", the fastest that was tried");
  if (matrix.failed == 0) return result;

  const double limit = std::min(safe, -matrix.worst);
  result.verdict = verdict_on_tunnelling(stage);
  result.message = fmt::format("it went through a {} wall, thin side first, at speeds from {:.1f} m/s",
                               format_length(settings.wall), limit);
  result.mishaps = {{Symptom::tunnel, result.message, {thinnest_collider(stage.body())}}};
  if (!stage.request.finds_remedies) return result;
  const auto holds_at = [&](double rate) { return wall_holds(settings.speed, rate); };
  add_tunnelling_remedy(stage, holds_at, holds_at(rate_like_ccd(settings, settings.speed)), result);
  return result;
}

}  // namespace

Scenario push_scenario() {
  return {{.name = "push", .symptoms = {Symptom::tunnel}, .guards_fixes = true, .about_thinness = true},
          run_push};
}

}  // namespace hullcheck::runtime
