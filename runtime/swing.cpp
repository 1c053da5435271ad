// The carrier turns on the spot, and the body sweeps round on an arc, thin side first, into a post.
#include "runtime/tunnelling.h"

namespace hullcheck::runtime {
namespace {

constexpr size_t swing_phases = 8;
// Where the post meets the body: offsets from the body's middle, as fractions of its length.
constexpr std::array post_places{0.0, 0.25, -0.25};

struct Swing {
  double turn_rate;  // Degrees a second.
  double rate;
  double phase;
};

// The shape's origin is at the carrier. The origin is pinned and the body turns only about Y, so its path is
// a true arc.
bool passes_post(const Stage& stage, const BodyShape& shape, const Swing& swing, Recording* recording) {
  const SimSettings& settings = stage.settings;
  const double reach = settings.carry.reach;
  const double stride = radians(swing.turn_rate) / swing.rate;
  const double clear =
      std::asin(std::min((stage.art().frame().size.z() / 2 + 2 * settings.wall + 0.1) / reach, 1.0));
  PhysicsWorld world(swing.rate, recording);
  const Thing body =
      world.add(shape, Motion::free, Transform(rotation_about(up, -clear - swing.phase * stride)));
  body.limit_moving(Vec3::Zero());
  body.limit_turning(up);
  body.set_friction(0);
  world.add_box({settings.wall, stage.art().frame().size.y() + 1, settings.wall}, Motion::fixed,
                moved_to({reach, 0, 0}));

  const auto angle = [&] {
    const Vec3 along = body.pose().linear().col(0);
    return std::atan2(-along.z(), along.x());
  };
  for (int stalled = 0; stalled < 3;) {
    const double before = angle();
    body.set_velocity(Vec3::Zero());
    body.set_spin(radians(swing.turn_rate) * up);
    world.step();
    stalled += angle() - before < stride / 2 ? 1 : 0;
    if (angle() < clear) continue;
    world.note("tunnelled");
    return true;
  }
  world.note("stopped");
  return false;
}

double phase_of_swing(size_t trial) { return static_cast<double>(trial % swing_phases) / swing_phases; }

void add_swing_remedy(const Stage& stage, const std::vector<BodyShape>& shapes, ScenarioResult& result) {
  const SimSettings& settings = stage.settings;
  const auto post_holds = [&](double turn_rate, double rate) {
    for (size_t trial = 0; trial < shapes.size() * swing_phases; ++trial) {
      if (passes_post(stage, shapes[trial / swing_phases], {turn_rate, rate, phase_of_swing(trial)}, nullptr))
        return false;
    }
    return true;
  };
  // The trials sample only a few phases and can miss the worst by one interval, so the safe rate is reduced
  // to match.
  const double safe =
      (1 - 1.0 / swing_phases) *
      highest_that_holds(settings.carry.turn_rate, settings.carry.turn_rate / 20,
                         [&](double turn_rate) { return post_holds(turn_rate, settings.rate); });
  result.measured["safe_turn_rate"] = radians(safe);
  const auto holds_at = [&](double rate) { return post_holds(settings.carry.turn_rate, rate); };
  add_tunnelling_remedy(stage, holds_at, holds_at(rate_like_ccd(settings, result.measured["speed"])), result);
}

ScenarioResult run_swing(const Stage& stage) {
  if (std::string why = why_not_carried(stage); !why.empty()) return skipped(std::move(why));
  const CarrySettings& carry = stage.settings.carry;
  std::vector<BodyShape> shapes;
  shapes.reserve(post_places.size());
  for (const double place : post_places) {
    shapes.emplace_back(
        stage.body(), stage.index,
        moved_to({carry.reach - place * stage.art().frame().size.x(), 0, 0}) * to_prop_space(stage.art()));
  }
  Matrix matrix = run_matrix(stage, shapes.size() * swing_phases, [&](size_t trial, Recording* recording) {
    const Swing swing{carry.turn_rate, stage.settings.rate, phase_of_swing(trial)};
    const bool through = passes_post(stage, shapes[trial / swing_phases], swing, recording);
    return Trial{through ? std::optional(Mishap{Symptom::tunnel}) : std::nullopt, 0,
                 fmt::format("post at {} of its length, offset {:g} of a step",
                             format_share(0.5 + post_places[trial / swing_phases]), swing.phase)};
  });

  ScenarioResult& result = matrix.result;
  result.measured["speed"] = radians(carry.turn_rate) * carry.reach;
  result.message = fmt::format("it {} a {} post when its carrier turned at {:g}° a second",
                               matrix.failed > 0 ? "went through" : "stopped at",
                               format_length(stage.settings.wall), carry.turn_rate);
  if (matrix.failed == 0) return result;
  result.verdict = verdict_on_tunnelling(stage);
  result.mishaps = {{Symptom::tunnel, result.message, {thinnest_collider(stage.body())}}};
  if (stage.request.finds_remedies) add_swing_remedy(stage, shapes, result);
  return result;
}

}  // namespace

Scenario swing_scenario() {
  return {{.name = "swing", .symptoms = {Symptom::tunnel}, .about_thinness = true}, run_swing};
}

}  // namespace hullcheck::runtime
