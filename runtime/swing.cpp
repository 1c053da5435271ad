// The carrier turns on the spot, and the body sweeps round on an arc, thin side first, into a post.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double turn_rate = radians(180);  // A second.
constexpr double post_radius = 0.8;  // m from the carrier; there the body moves at 2.5 m/s, as in `push`
constexpr size_t swing_phases = 8;

// The shape's origin is the carrier. Pinning that, and letting it turn only about Y, makes the path a true
// arc.
bool passes_post(const Stage& stage, const BodyShape& shape, double phase, Recording* recording) {
  const SimSettings& settings = stage.settings;
  const double stride = turn_rate / settings.rate;
  const double clear =
      std::asin(std::min((stage.art().frame().size.z() / 2 + 2 * settings.wall + 0.1) / post_radius, 1.0));
  PhysicsWorld world(settings.rate, recording);
  btRigidBody& body = world.add(shape, Motion::free, Transform(rotation_about(up, -clear - phase * stride)));
  body.setLinearFactor({1e-3, 1e-3, 1e-3});  // At zero, Bullet takes it for static and skips its contacts.
  body.setAngularFactor({0, 1, 0});
  body.setFriction(0);
  world.add_box({settings.wall, stage.art().frame().size.y() + 1, settings.wall}, Motion::fixed,
                moved_to({post_radius, 0, 0}));

  const auto angle = [&] {
    const btVector3 along = body.getWorldTransform().getBasis().getColumn(0);
    return std::atan2(-along.z(), along.x());
  };
  for (int stalled = 0; stalled < 3;) {
    const double before = angle();
    body.setLinearVelocity({0, 0, 0});
    body.setAngularVelocity({0, turn_rate, 0});
    world.step();
    stalled += angle() - before < stride / 2 ? 1 : 0;
    if (angle() < clear) continue;
    world.note("tunnelled");
    return true;
  }
  world.note("stopped");
  return false;
}

ScenarioResult run_swing(const Stage& stage) {
  if (std::string why = why_not_carried(stage); !why.empty()) return skipped(std::move(why));
  constexpr std::array places{0.0, 0.25, -0.25};  // Where the post meets it, in its lengths from its middle.
  std::vector<BodyShape> shapes;
  shapes.reserve(places.size());
  for (const double place : places) {
    shapes.emplace_back(
        stage.body(), stage.index,
        moved_to({post_radius - place * stage.art().frame().size.x(), 0, 0}) * to_prop_space(stage.art()));
  }
  Matrix matrix = run_matrix(stage, places.size() * swing_phases, [&](size_t cell, Recording* recording) {
    const double phase = static_cast<double>(cell % swing_phases) / swing_phases;
    return CellOutcome{passes_post(stage, shapes[cell / swing_phases], phase, recording), 0,
                       fmt::format("post at {} of its length, offset {:g} of a step",
                                   format_share(0.5 + places[cell / swing_phases]), phase)};
  });

  ScenarioResult& result = matrix.result;
  result.measured["speed"] = turn_rate * post_radius;
  if (matrix.failed > 0) result.verdict = verdict_on_tunnelling(stage);
  result.message =
      fmt::format("{} a {} post when turned at 180° a second",
                  matrix.failed > 0 ? "goes through" : "stops at", format_length(stage.settings.wall));
  return result;
}

}  // namespace

Scenario swing_scenario() { return {{.name = "swing", .about_thinness = true}, run_swing}; }

}  // namespace hullcheck::runtime
