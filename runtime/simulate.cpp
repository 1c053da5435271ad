#include "runtime/simulate.h"

#include "geometry/width.h"
#include "runtime/scenario.h"

namespace hullcheck {
namespace runtime {

// One line per scenario. Each function is defined in that scenario's file.
#define HULLCHECK_SCENARIOS(SCENARIO) \
  SCENARIO(trace_scenario)            \
  SCENARIO(spawn_scenario)            \
  SCENARIO(sweep_scenario)            \
  SCENARIO(push_scenario)             \
  SCENARIO(swing_scenario)            \
  SCENARIO(rest_scenario)             \
  SCENARIO(drop_scenario)             \
  SCENARIO(carry_scenario)            \
  SCENARIO(scrape_scenario)           \
  SCENARIO(walk_scenario)             \
  SCENARIO(fit_scenario)              \
  SCENARIO(drive_scenario)

#define HULLCHECK_DECLARE_SCENARIO(name) Scenario name();
#define HULLCHECK_MAKE_SCENARIO(name) name(),
HULLCHECK_SCENARIOS(HULLCHECK_DECLARE_SCENARIO)

namespace {

std::vector<Scenario> scenarios() { return {HULLCHECK_SCENARIOS(HULLCHECK_MAKE_SCENARIO)}; }

}  // namespace
}  // namespace runtime

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"pass", "fail", "advice", "skip"};
  return names.at(static_cast<size_t>(verdict));
}

std::vector<ScenarioInfo> all_scenarios() {
  std::vector<ScenarioInfo> all;
  for (const runtime::Scenario& scenario : runtime::scenarios()) all.push_back(scenario.info);
  return all;
}

std::string why_not_simulated(const Body& body) {
  if (body.needs_no_collider) return "it is set to use no simple collision";
  if (body.has_unread_shapes) return "some of its shapes are unsupported";
  if (body.colliders.empty()) return "it has no collision";
  if (body.role == Role::trigger || std::ranges::all_of(body.colliders, &Collider::trigger))
    return "it is a trigger";
  if (std::ranges::none_of(body.colliders, &Collider::blocks)) return "none of its layers blocks movement";
  return body.art->empty() ? "it has no render mesh to aim by" : "";
}

std::vector<ScenarioResult> simulate(const World& scene, size_t body, const SimSettings& settings,
                                     const SimRequest& request) {
  constexpr double reach = 0.05;  // m
  const Body& own = scene[body];
  const std::string why_not = why_not_simulated(own);
  runtime::Stage stage{scene, body, settings, request};
  if (why_not.empty())
    stage.neighbours = neighbours_of(
        scene, body, padded(own.art->bounds().merged(collision_bounds(own)), reach), settings.kit_depth);
  std::vector<ScenarioResult> results;
  for (const runtime::Scenario& scenario : runtime::scenarios()) {
    if (!runs(settings, scenario.info.name)) continue;
    results.push_back(why_not.empty() ? scenario.run(stage) : runtime::skipped(why_not));
    ScenarioResult& result = results.back();
    result.name = scenario.info.name;
    result.body = own.name;
    if (result.verdict == Verdict::pass && !request.keeps_every_mishap) result.mishaps.clear();
  }
  return results;
}

bool meets_thickness_limits(const Body& body, const SimSettings& settings) {
  constexpr double widest_rod = 0.1;  // m
  constexpr double rounding = 1e-5;   // m
  const auto is_thick = [&](const Solid* solid) { return width_at_least(*solid) >= settings.plate_limit; };
  if (std::ranges::any_of(blocking_solids(body), is_thick)) return true;
  const std::optional<Box> whole = collision_box(body);
  if (!whole) return true;
  const Vec3 size = whole->size.array() + rounding;
  return size.y() > widest_rod + 2 * rounding ? size.x() >= settings.plate_limit
                                              : size.y() >= settings.rod_limit;
}

}  // namespace hullcheck
