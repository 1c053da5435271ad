// Physics starts with the bodies where the artist placed them, and without gravity, so only overlap moves
// them.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double most_thrown = 0.02;  // m
constexpr double spawn_seconds = 0.5;

// Displacement, not speed: a solver can push a body out and leave it with none.
double thrown_by(const Stage& stage, double rate, const Vec3& nudge, bool asleep, Recording* recording) {
  PhysicsWorld world(rate, recording);
  const BodyShape& shape = stage.shape(stage.index);
  std::vector<btRigidBody*> placed{
      &world.add(shape, Motion::free, moved_to(nudge) * shape.to_local.inverse(Eigen::Isometry))};
  for (const size_t other : stage.neighbours)
    placed.push_back(
        &world.add(stage.shape(other), may_move(stage.scene[other]) ? Motion::free : Motion::fixed));
  for (btRigidBody* rigid : placed) {
    if (asleep) rigid->setActivationState(ISLAND_SLEEPING);
  }
  const Transform start = from_bullet(placed.front()->getWorldTransform());
  for (int step = 0; step < spawn_seconds * rate; ++step) world.step();
  world.note("settled");
  const Transform end = from_bullet(placed.front()->getWorldTransform());
  double farthest = 0;
  for (const Vec3& corner : box_mesh(box_of(shape.bounds)).points)
    farthest = std::max(farthest, (end * corner - start * corner).norm());
  return farthest;
}

ScenarioResult run_spawn(const Stage& stage) {
  if (stage.neighbours.empty()) return skipped("no other body is placed against it");
  if (!may_move(stage.body()) || !stage.shape(stage.index).can_move()) return skipped("it does not move");
  const std::array rates{stage.settings.rate, stage.settings.rate / 2};
  constexpr std::array nudges{0.0, 2e-4, -2e-4};  // m; as a level's own rounding would place it
  Matrix matrix = run_matrix(stage, rates.size() * nudges.size(), [&](size_t cell, Recording* recording) {
    const double rate = rates[cell / nudges.size()];
    const double nudge = nudges[cell % nudges.size()];
    const double thrown = thrown_by(stage, rate, Vec3::Constant(nudge), false, recording);
    return CellOutcome{thrown > most_thrown, thrown,
                       fmt::format("{:g} Hz, offset {:g} mm", rate, nudge * 1000)};
  });

  const double asleep = thrown_by(stage, stage.settings.rate, Vec3::Zero(), true, nullptr);
  ScenarioResult& result = matrix.result;
  result.measured["displacement"] = matrix.worst;
  result.measured["displacement_asleep"] = asleep;
  result.message = fmt::format("moves {} when woken", format_length(matrix.worst));
  if (matrix.failed > 0) {
    result.verdict = Verdict::fail;
    result.message += asleep > most_thrown ? ", even if it starts asleep"
                                           : "; starting asleep hides this until it is first touched";
  }
  return result;
}

}  // namespace

Scenario spawn_scenario() { return {{.name = "spawn", .guards_fixes = true}, run_spawn}; }

}  // namespace hullcheck::runtime
