// A game moves the body by sweeping it, and refuses a sweep that starts in penetration: the body is frozen.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double sweep_length = 0.2;  // m

// Lifts the subject in small steps, as a game does to free it, and returns the lift. Infinite if no lift
// frees it.
double lift_to_free(PhysicsWorld& world, const Transform& start) {
  constexpr double finest_step = 0.0025;  // m
  constexpr double highest = 3;           // m
  double lift = 0;
  while (world.penetration() > collision_margin * 10) {
    lift += std::max(finest_step, lift / 20);
    if (lift > highest) return infinity;
    world.place(moved_to(lift * up) * start);
  }
  return lift;
}

ScenarioResult run_sweep(const Stage& stage) {
  if (stage.neighbours.empty()) return skipped("no other body is placed against it");
  const BodyShape& shape = stage.shape(stage.index);
  if (!may_move(stage.body()) || !shape.can_move()) return skipped("it does not move");
  constexpr std::array offsets{0.0, 2e-4};  // m; along the move
  constexpr size_t headings = 4;
  double deepest = 0;
  double longest = 0;
  Matrix matrix = run_matrix(stage, headings * offsets.size(), [&](size_t trial, Recording* recording) {
    const double heading = 360.0 * (trial % headings) / headings;
    const Vec3 direction = rotation_about(up, radians(heading)) * Vec3::UnitX();
    const Transform start = moved_to(direction * offsets[trial / headings]) * shape.authored_pose();
    PhysicsWorld world(stage.settings.rate, recording);
    world.add(shape, Motion::free, start);
    for (const size_t other : stage.neighbours)
      world.add(stage.shape(other), may_move(stage.scene[other]) ? Motion::free : Motion::fixed);
    world.place(start);

    const std::string label =
        fmt::format("heading {:g}°, offset {:g} mm", heading, offsets[trial / headings] * 1000);
    const Contact overlap = world.deepest_contact();
    deepest = std::max(deepest, overlap.depth);
    if (overlap.depth > contact_skin) {
      world.note("move refused");
      Mishap frozen = mishap_at(stage, Symptom::stuck, overlap);
      frozen.what = fmt::format("it froze, because it starts {} inside {}", format_length(overlap.depth),
                                what_it_met(stage, overlap));
      return Trial{frozen, lift_to_free(world, start), label};
    }
    world.place(moved_to(contact_skin * up) * start);  // Games lift a prop off what it rests on.
    const std::optional<Hit> hit = world.sweep(direction * sweep_length);
    const double distance = (hit ? hit->fraction : 1) * sweep_length;
    world.place(moved_to(contact_skin * up + direction * distance) * start);
    longest = std::max(longest, distance);
    return Trial{{}, -distance, label};
  });

  ScenarioResult& result = matrix.result;
  result.measured["penetration"] = deepest;
  result.measured["distance"] = longest;
  result.message =
      fmt::format("it started clear of its neighbours, and moved up to {}", format_length(longest));
  if (matrix.failed > 0) {
    result.verdict = Verdict::fail;
    if (matrix.worst < infinity) result.measured["lift"] = matrix.worst;
    result.message = result.mishaps.front().what +
                     (matrix.worst < infinity ? "; a lift of " + format_length(matrix.worst) + " frees it"
                                              : "; lifting does not free it");
  }
  return result;
}

}  // namespace

Scenario sweep_scenario() {
  return {{.name = "sweep", .symptoms = {Symptom::stuck}, .guards_fixes = true}, run_sweep};
}

}  // namespace hullcheck::runtime
