// A player aims at a visible part of the body to grab it.
#include "runtime/scenario.h"

namespace hullcheck::runtime {
namespace {

constexpr double trace_distance = 1.5;  // m; arm's reach, and a step
constexpr double trace_size = 0.02;     // m
// The share of traces that may miss. Collision models the space that a prop takes up, not every knob.
constexpr double most_astray = 0.25;

// A player aims only at what is plainly visible. A book's cover, a finger's width from the next book, does
// not count: the trace is wider than a line of sight, and collision is a little wider than its art.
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
  std::optional<size_t> body;  // The body that the trace hit.
  double distance = 0;         // m; how far it went
  Vec3 point = Vec3::Zero();
};

Trace trace_at(const Stage& stage, const SurfaceSample& target, double size, Recording* recording) {
  const double length = trace_distance + stage.art().bounds().diagonal().norm();
  const Vec3 start = target.point + trace_distance * target.normal;
  PhysicsWorld world(stage.settings.rate, recording);
  world.add_box(Vec3::Constant(size), Motion::free, moved_to(start));
  if (!stage.shape(stage.index).empty()) world.add(stage.shape(stage.index), Motion::fixed);
  for (const size_t other : stage.neighbours) world.add(stage.shape(other), Motion::fixed);

  Trace trace{.distance = length};
  if (const Contact overlap = world.deepest_contact(); overlap.depth > 0) {
    trace = {overlap.body, 0, start};
  } else if (const std::optional<Hit> hit = world.sweep(-length * target.normal)) {
    trace = {hit->body, hit->fraction * length, hit->point};
  }
  constexpr int frames = 20;
  for (int i = 1; i <= frames && recording != nullptr; ++i)
    world.place(moved_to(start - target.normal * (trace.distance * i / frames)));
  world.note(!trace.body ? "missed" : trace.body != stage.index ? "hit another body" : "hit");
  return trace;
}

// Samples more densely if few targets are visible. A book on a shelf shows only its spine, which sparse
// samples would mostly miss.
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
  Matrix matrix = run_matrix(stage, targets.size(), [&](size_t trial, Recording* recording) {
    const SurfaceSample& target = targets[trial];
    Trace trace = trace_at(stage, target, trace_size, recording);
    // If only the edge of the trace clips a neighbour, the target is not hidden: the player would aim a
    // little better.
    constexpr double line_width = 0.001;  // m
    if (trace.body && trace.body != stage.index &&
        trace_at(stage, target, line_width, nullptr).body == stage.index)
      trace.body = stage.index;
    Trial outcome{.badness = trace.distance / length, .label = "aimed at " + format_point(target.point)};
    if (trace.body == stage.index) return outcome;

    const std::string grab = fmt::format("a grab aimed at {}", spot_on(stage.art(), target));
    outcome.mishap = {Symptom::grab, grab + " went right through it", {}, target.point};
    // A hit behind the target counts as a plain miss, not as another body being in the way.
    if (trace.body && trace.distance < trace_distance) {
      intercepted.insert(trial);
      const Contact contact{0, trace.point, trace.body};
      outcome.badness = 2 - outcome.badness;
      outcome.mishap = {Symptom::grab,
                        fmt::format("{} hit {} first", grab, what_it_met(stage, contact)),
                        {collider_at(stage.scene[*trace.body], trace.point)},
                        target.point};
    }
    return outcome;
  });

  const size_t missed = matrix.failed - intercepted.size();
  ScenarioResult& result = matrix.result;
  result.measured["missed"] = missed;
  result.measured["hit_another"] = intercepted.size();
  result.message =
      matrix.failed == 0 ? "every grab aimed at it succeeded" : "most grabs aimed at it succeeded";
  if (matrix.failed > most_astray * matrix.trials) {
    // Scenery is often left open on purpose: a tree collides by its trunk.
    const bool may_be_meant = !may_move(stage.body()) && matrix.failed < matrix.trials &&
                              intercepted.size() <= most_astray * matrix.trials;
    result.verdict = may_be_meant ? Verdict::advice : Verdict::fail;
    result.message = result.mishaps.front().what;
  }
  return result;
}

}  // namespace

Scenario trace_scenario() {
  return {{.name = "trace", .symptoms = {Symptom::grab}, .guards_fixes = true}, run_trace};
}

}  // namespace hullcheck::runtime
