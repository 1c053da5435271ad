// A player aims at a visible part of the body to grab it.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double trace_distance = 1.5;  // m; arm's reach, and a step
constexpr double trace_size = 0.02;     // m
// Collision models the space that a prop takes, not every knob, so a few traces may go astray.
constexpr double most_astray = 0.25;

// A player aims at what is plainly visible. A book's cover, a finger's width from the next, is not: the trace
// is wider than a line of sight, and collision is a little wider than its art.
bool is_in_plain_view(const Stage& stage, const SurfaceSample& target) {
  if (!line_is_clear(stage, target.point + 1e-3 * target.normal, target.normal, trace_distance)) return false;
  constexpr double margin = 1.5 * trace_size;
  const Mat3 axes = axes_from(target.normal, up);
  const std::array<Vec3, 4> sides{axes.col(1), -axes.col(1), axes.col(2), -axes.col(2)};
  return std::ranges::none_of(stage.neighbours, [&](size_t other) {
    const SurfaceIndex& art = stage.scene[other].art->surface();
    return std::ranges::any_of(sides, [&](const Vec3& side) {
      const Vec3 beside = target.point + margin * side + 1e-3 * target.normal;
      return !art.hits(target.point + 1e-3 * target.normal, side, margin).empty() ||
             !art.hits(beside, target.normal, trace_distance).empty();
    });
  });
}

struct Trace {
  bool hit_own = false;
  bool hit_other = false;
  double distance = 0;  // m; how far it went
};

Trace trace_at(const Stage& stage, const SurfaceSample& target, double size, Recording* recording) {
  const double length = trace_distance + stage.art().bounds().diagonal().norm();
  const Vec3 start = target.point + trace_distance * target.normal;
  PhysicsWorld world(stage.settings.rate, recording);
  world.add_box(Vec3::Constant(size), Motion::free, moved_to(start));
  const btRigidBody* own =
      stage.shape(stage.index).empty() ? nullptr : &world.add(stage.shape(stage.index), Motion::fixed);
  for (const size_t other : stage.neighbours) world.add(stage.shape(other), Motion::fixed);

  SweepHit hit{.fraction = 0};
  if (world.penetration(&hit.object) <= 0) hit = world.sweep(-length * target.normal);
  constexpr int frames = 20;
  for (int i = 1; i <= frames && recording != nullptr; ++i)
    world.place(moved_to(start - target.normal * (hit.fraction * length * i / frames)));
  const bool hit_other = hit.object != nullptr && hit.object != own;
  world.note(hit.object == nullptr ? "missed" : hit_other ? "hit another body" : "hit");
  return {hit.object != nullptr && !hit_other, hit_other, hit.fraction * length};
}

// Of a book on a shelf only the spine shows, which a few samples of its whole surface would hardly find.
std::vector<SurfaceSample> targets_on(const Stage& stage) {
  constexpr size_t enough = 12;
  std::vector<SurfaceSample> targets;
  for (const size_t sample_count : {64, 320}) {
    targets = sample_by_area(stage.art().mesh(), sample_count);
    std::erase_if(targets, [&](const SurfaceSample& target) { return !is_in_plain_view(stage, target); });
    if (targets.size() >= enough) break;
  }
  return targets;
}

ScenarioResult run_trace(const Stage& stage) {
  const std::vector<SurfaceSample> targets = targets_on(stage);
  if (targets.empty()) return skipped("none of it can be seen");

  const double length = trace_distance + stage.art().bounds().diagonal().norm();
  std::set<size_t> intercepted;
  Matrix matrix = run_matrix(stage, targets.size(), [&](size_t cell, Recording* recording) {
    const SurfaceSample& target = targets[cell];
    Trace trace = trace_at(stage, target, trace_size, recording);
    // A neighbour that only the trace's edge clips has not hidden the target: the player aims a little
    // better.
    constexpr double line_width = 0.001;  // m
    if (trace.hit_other && trace_at(stage, target, line_width, nullptr).hit_own)
      trace = {true, false, trace.distance};
    // What is hit behind the target has not taken its place; the trace has just missed.
    if (trace.hit_other && trace.distance < trace_distance) intercepted.insert(cell);
    return CellOutcome{!trace.hit_own,
                       intercepted.contains(cell) ? 2 - trace.distance / length : trace.distance / length,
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
    const bool may_be_meant = !may_move(stage.body()) && matrix.failed < matrix.cells &&
                              intercepted.size() <= most_astray * matrix.cells;
    result.verdict = may_be_meant ? Verdict::advice : Verdict::fail;
  }
  return result;
}

}  // namespace

Scenario trace_scenario() { return {{.name = "trace", .guards_fixes = true}, run_trace}; }

}  // namespace hullcheck::runtime
