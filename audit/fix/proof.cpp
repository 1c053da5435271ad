#include "audit/fix/proof.h"

namespace hullcheck {
namespace {

bool same_solid(const Body& before, const Body& after) {
  constexpr double slack = 0.002;  // m; less than any scenario can feel
  const auto holds = [](const Body& outer, const Body& inner) {
    return std::ranges::all_of(inner.colliders, [&](const Collider& collider) {
      if (!collider.cooked.ok() || collider.trigger) return true;
      if (collider.solid() != nullptr) return is_inside(*collider.solid(), blocking_solids(outer), slack);
      return std::ranges::any_of(outer.colliders, [&](const Collider& other) {
        return other.solid() == nullptr &&
               padded(other.cooked.bounds, slack).contains(collider.cooked.bounds);
      });
    });
  };
  return holds(before, after) && holds(after, before);
}

// Those that can fail, less those that this body's change cannot make fail.
SimSettings affected_scenarios(SimSettings settings, bool thinness_matters) {
  settings.scenarios.clear();
  for (const ScenarioInfo& scenario : all_scenarios()) {
    if (scenario.about_thinness ? thinness_matters : scenario.guards_fixes)
      settings.scenarios.emplace(scenario.name);
  }
  return settings;
}

bool guards_fixes(const std::string& name) {
  return std::ranges::any_of(all_scenarios(), [&](const ScenarioInfo& scenario) {
    return scenario.name == name && scenario.guards_fixes;
  });
}

}  // namespace

void prove(FixReport& report, const Asset& before, const Asset& after, const BodyMap& body_map,
           const Edits& edits, const Settings& settings) {
  std::set<size_t> changed;
  for (const Edit& edit : edits) {
    const size_t body = owner_after(edit);
    if (!body_map[body] || !same_solid(before.bodies[body], after.bodies[body_map[body].value_or(0)]))
      changed.insert(body);
  }
  report.grade = changed.empty()           ? Grade::equivalent
                 : settings.simulate_fixes ? Grade::not_reproduced
                                           : Grade::not_simulated;
  if (report.grade != Grade::not_reproduced) return;

  std::set<size_t> concerned = changed;
  for (const size_t body : changed) {
    const Bounds region = collision_bounds(before.bodies[body]).merged(before.bodies[body].art->bounds());
    for (const size_t other : neighbours_of(before, body, region, settings.sim.kit_depth))
      concerned.insert(other);
  }
  for (const size_t body : concerned) {
    if (!body_map[body]) continue;
    const size_t body_after = body_map[body].value_or(0);
    const bool is_thin = !meets_thickness_limits(before.bodies[body], settings.sim) ||
                         !meets_thickness_limits(after.bodies[body_after], settings.sim);
    const SimSettings sim = affected_scenarios(settings.sim, is_thin && changed.contains(body));
    std::vector<ScenarioResult> old = simulate(before, body, sim);
    std::vector<ScenarioResult> now = simulate(after, body_after, sim);
    for (size_t i = 0; i < old.size(); ++i) {
      if (old[i].verdict == Verdict::skip && now[i].verdict == Verdict::skip) continue;
      if (old[i].verdict == Verdict::pass && now[i].verdict == Verdict::fail && guards_fixes(now[i].name)) {
        report.state = FixState::dropped;
        report.reason = fmt::format("`{}` would fail on {}: {}", now[i].name, now[i].body, now[i].message);
      }
      if (old[i].verdict == Verdict::fail && now[i].verdict == Verdict::pass) report.grade = Grade::proven;
      report.scenarios.push_back({body, std::move(old[i]), std::move(now[i])});
    }
  }
}

}  // namespace hullcheck
