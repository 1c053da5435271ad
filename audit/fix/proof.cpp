#include "audit/fix/proof.h"

#include "model/layers.h"

namespace hullcheck {
namespace {

bool same_solid(const Body& before, const Body& after) {
  constexpr double slack = 0.002;  // m; less than any scenario can feel
  const auto holds = [](const Body& outer, const Body& inner) {
    return std::ranges::all_of(inner.colliders, [&](const Collider& collider) {
      if (!collider.cooked.ok() || !collider.blocks()) return true;
      const auto has_the_same_faces = [&](const Collider& other) {
        return other.shape.kind == ShapeKind::mesh &&
               other.shape.mesh.triangles.size() == collider.shape.mesh.triangles.size() &&
               std::abs(enclosed_volume(other.shape.mesh) - enclosed_volume(collider.shape.mesh)) < 1e-4;
      };
      if (collider.shape.kind == ShapeKind::mesh &&
          std::ranges::none_of(outer.colliders, has_the_same_faces) &&
          (collider.solid() == nullptr ||
           std::abs(enclosed_volume(collider.shape.mesh) / collider.solid()->volume - 1) > 0.01))
        return false;
      if (collider.solid() != nullptr) return is_inside(*collider.solid(), blocking_solids(outer), slack);
      return std::ranges::any_of(outer.colliders, [&](const Collider& other) {
        return other.solid() == nullptr &&
               padded(other.cooked.bounds, slack).contains(collider.cooked.bounds);
      });
    });
  };
  return holds(before, after) && holds(after, before);
}

// Selects the scenarios that can fail, except those that this body's change cannot affect.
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

std::vector<size_t> neighbours_in(const Comparison& comparison, size_t body) {
  const Body& own = comparison.before[body];
  Bounds region = collision_bounds(own).merged(own.art->bounds());
  if (const std::optional<size_t> later = comparison.body_map[body]; later && own.placement)
    region.extend(collision_bounds(comparison.after[*later]));
  return neighbours_of(comparison.before, body, region, comparison.applied.settings->sim.kit_depth);
}

// A placement with no neighbours behaves like any other of its scale and role that is the same way up.
bool is_used_alike(const World& world, size_t a, size_t b) {
  const Transform first = world.transform_of(a);
  const Transform second = world.transform_of(b);
  return world.occupants()[a].role == world.occupants()[b].role &&
         is_same_stretch(stretch_of(first), stretch_of(second)) &&
         first.linear().row(1).isApprox(second.linear().row(1), 1e-6);
}

struct Cast {
  bool is_changed = false;  // Otherwise it is a neighbour.
  bool is_reported = false;
};

// The bodies to simulate.
std::map<size_t, Cast> cast_for(const Comparison& comparison, const std::set<size_t>& changed) {
  std::map<size_t, Cast> cast;
  for (const size_t first : changed) {
    std::vector<size_t> alone;
    for (const size_t copy : comparison.before.copies_of(first)) {
      const std::vector<size_t> neighbours = neighbours_in(comparison, copy);
      const auto is_alike = [&](size_t other) { return is_used_alike(comparison.before, copy, other); };
      if (copy != first && neighbours.empty() && std::ranges::any_of(alone, is_alike)) continue;
      if (neighbours.empty()) alone.push_back(copy);
      cast[copy].is_changed = true;
      cast[copy].is_reported |= copy == first;
      for (const size_t other : neighbours) cast[other].is_reported |= copy == first;
    }
  }
  return cast;
}

}  // namespace

bool keeps_its_solid(const Comparison& comparison, size_t body) {
  const std::optional<size_t> later = comparison.body_map[body];
  if (!later) return false;
  const Body& before = comparison.before[body];
  const Body& after = comparison.after[*later];
  const auto is_the_same_on = [&](const Layers& layers) {
    return same_solid(seen_on(before, layers), seen_on(after, layers));
  };
  return std::ranges::all_of(layers_of(before), is_the_same_on) &&
         std::ranges::all_of(layers_of(after), is_the_same_on);
}

Proof prove(const Comparison& comparison, const std::set<size_t>& changed) {
  const SimSettings& settings = comparison.applied.settings->sim;
  Proof proof;
  for (const auto& [body, cast] : cast_for(comparison, changed)) {
    const std::optional<size_t> later = comparison.body_map[body];
    if (!later) continue;
    const bool is_thin = !meets_thickness_limits(comparison.before[body], settings) ||
                         !meets_thickness_limits(comparison.after[*later], settings);
    const SimSettings sim = affected_scenarios(settings, is_thin && cast.is_changed);
    std::vector<ScenarioResult> old = simulate(comparison.before, body, sim);
    std::vector<ScenarioResult> now = simulate(comparison.after, *later, sim, {.finds_remedies = true});
    for (size_t i = 0; i < old.size(); ++i) {
      if (old[i].verdict == now[i].verdict && (old[i].verdict == Verdict::skip || !cast.is_reported))
        continue;
      if (old[i].verdict == Verdict::pass && now[i].verdict == Verdict::fail && guards_fixes(now[i].name))
        proof.harm = fmt::format("`{}` would fail on {}: {}", now[i].name, now[i].body, now[i].message);
      proof.cures |= old[i].verdict == Verdict::fail && now[i].verdict == Verdict::pass;
      proof.scenarios.push_back({body, std::move(old[i]), std::move(now[i])});
    }
  }
  return proof;
}

}  // namespace hullcheck
