// A player aims at a visible part of the body to grab it.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double trace_distance = 1.5;  // m; arm's reach, and a step
constexpr double trace_size = 0.02;     // m
// Collision models the space that a prop takes, not every knob, so a few traces may go astray.
constexpr double most_astray = 0.25;

ScenarioResult run_trace(const Stage& stage) {
  std::vector<SurfaceSample> targets = sample_by_area(stage.art().mesh(), 64);
  std::erase_if(targets, [&](const SurfaceSample& target) {
    return !line_is_clear(stage, target.point + 1e-3 * target.normal, target.normal, trace_distance);
  });
  if (targets.empty()) return skipped("none of it can be seen");

  const double length = trace_distance + stage.art().bounds().diagonal().norm();
  std::set<size_t> intercepted;
  Matrix matrix = run_matrix(stage, targets.size(), [&](size_t cell, Recording* recording) {
    const SurfaceSample& target = targets[cell];
    const Vec3 start = target.point + trace_distance * target.normal;
    World world(stage.settings.rate, recording);
    world.add_box(Vec3::Constant(trace_size), Motion::free, moved_to(start));
    const btRigidBody* own =
        stage.shape(stage.index).empty() ? nullptr : &world.add(stage.shape(stage.index), Motion::fixed);
    for (const size_t other : stage.neighbours) world.add(stage.shape(other), Motion::fixed);

    SweepHit hit{.fraction = 0};
    if (world.penetration(&hit.object) <= 0) hit = world.sweep(-length * target.normal);
    constexpr int frames = 20;
    for (int i = 1; i <= frames && recording != nullptr; ++i)
      world.place(moved_to(start - target.normal * (hit.fraction * length * i / frames)));
    const bool hit_other = hit.object != nullptr && hit.object != own;
    // What is hit behind the target has not taken its place; the trace has just missed.
    if (hit_other && hit.fraction * length < trace_distance) intercepted.insert(cell);
    world.note(hit.object == nullptr ? "missed" : hit_other ? "hit another body" : "hit");
    return CellOutcome{hit.object == nullptr || hit_other,
                       intercepted.contains(cell) ? 2 - hit.fraction : hit.fraction,
                       fmt::format("aimed at ({:.2f}, {:.2f}, {:.2f})", target.point.x(), target.point.y(),
                                   target.point.z())};
  });

  const size_t missed = matrix.failed - intercepted.size();
  ScenarioResult& result = matrix.result;
  result.measured["missed"] = missed;
  result.measured["hit_another"] = intercepted.size();
  result.message = fmt::format("of {} traces, {} miss and {} hit another body first", matrix.cells, missed,
                               intercepted.size());
  if (matrix.failed > most_astray * matrix.cells) {
    // Scenery is often left open on purpose: a tree collides by its trunk.
    const bool may_be_meant = !moves(stage.body()) && matrix.failed < matrix.cells &&
                              intercepted.size() <= most_astray * matrix.cells;
    result.verdict = may_be_meant ? Verdict::advice : Verdict::fail;
  }
  return result;
}

}  // namespace

Scenario trace_scenario() { return {{.name = "trace", .guards_fixes = true}, run_trace}; }

}  // namespace hullcheck::runtime
