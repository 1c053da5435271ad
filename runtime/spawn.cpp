// Physics starts with the bodies at their authored poses. Gravity is off, so only overlap moves them.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double most_thrown = 0.02;  // m
constexpr double spawn_seconds = 0.5;

struct Throw {
  double distance = 0;  // m; of the corner that moved furthest
  Contact overlap;      // The deepest contact when physics started.
};

// Measures displacement, not speed, because a solver can push a body out without giving it any velocity.
Throw throw_on_waking(const Stage& stage, double rate, const Vec3& nudge, bool asleep, Recording* recording) {
  PhysicsWorld world(rate, recording);
  const BodyShape& shape = stage.shape(stage.index);
  std::vector<Thing> placed{world.add(shape, Motion::free, moved_to(nudge) * shape.authored_pose())};
  for (const size_t other : stage.neighbours)
    placed.push_back(
        world.add(stage.shape(other), may_move(stage.scene[other]) ? Motion::free : Motion::fixed));
  if (asleep) std::ranges::for_each(placed, &Thing::put_to_sleep);
  Throw thrown{.overlap = world.deepest_contact()};
  const Transform start = placed.front().pose();
  for (int step = 0; step < spawn_seconds * rate; ++step) world.step();
  world.note("settled");
  const Transform end = placed.front().pose();
  for (const Vec3& corner : box_mesh(box_of(shape.bounds)).points)
    thrown.distance = std::max(thrown.distance, (end * corner - start * corner).norm());
  return thrown;
}

ScenarioResult run_spawn(const Stage& stage) {
  if (stage.neighbours.empty()) return skipped("no other body is placed against it");
  if (!may_move(stage.body()) || !stage.shape(stage.index).can_move()) return skipped("it does not move");
  const std::array rates{stage.settings.rate, stage.settings.rate / 2};
  constexpr std::array nudges{0.0, 2e-4, -2e-4};  // m; to imitate rounding in a level's positions
  Matrix matrix = run_matrix(stage, rates.size() * nudges.size(), [&](size_t trial, Recording* recording) {
    const double rate = rates[trial / nudges.size()];
    const double nudge = nudges[trial % nudges.size()];
    const Throw thrown = throw_on_waking(stage, rate, Vec3::Constant(nudge), false, recording);
    Trial outcome{.badness = thrown.distance,
                  .label = fmt::format("{:g} Hz, offset {:g} mm", rate, nudge * 1000)};
    if (thrown.distance > most_thrown) {
      outcome.mishap = mishap_at(stage, Symptom::launch, thrown.overlap);
      outcome.mishap->what = fmt::format("it was thrown {} out of {} when physics started",
                                         format_length(thrown.distance), what_it_met(stage, thrown.overlap));
    }
    return outcome;
  });

  const double asleep = throw_on_waking(stage, stage.settings.rate, Vec3::Zero(), true, nullptr).distance;
  ScenarioResult& result = matrix.result;
  result.measured["displacement"] = matrix.worst;
  result.measured["displacement_asleep"] = asleep;
  result.message = "it stayed in place when physics started";
  if (matrix.failed > 0) {
    result.verdict = Verdict::fail;
    result.message = result.mishaps.front().what +
                     (asleep > most_thrown ? ", even when it started asleep"
                                           : "; starting asleep hides this until it is first touched");
  }
  return result;
}

}  // namespace

Scenario spawn_scenario() {
  return {{.name = "spawn", .symptoms = {Symptom::launch}, .guards_fixes = true}, run_spawn};
}

}  // namespace hullcheck::runtime
