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

// The bounds of the body's new colliders that reach beyond its old collision.
std::vector<Bounds> growth_of(const Comparison& comparison, size_t body) {
  constexpr double rounding = 1e-5;  // m
  std::vector<Bounds> growth;
  const std::optional<size_t> later = comparison.body_map[body];
  if (!later) return growth;
  const Solids old = blocking_solids(comparison.before[body]);
  for (const Collider& collider : comparison.after[*later].colliders) {
    if (collider.cooked.ok() && (collider.solid() == nullptr || !is_inside(*collider.solid(), old, rounding)))
      growth.push_back(collider.cooked.bounds);
  }
  return growth;
}

// In a crowd, a neighbour cannot be harmed by collision that only draws back. So besides the neighbours that
// the change grows towards, this keeps only those that are part of the fault.
std::vector<size_t> worth_simulating(std::vector<size_t> neighbours, const Comparison& comparison,
                                     size_t body, const std::set<size_t>& in_the_fault) {
  constexpr size_t few = 3;
  constexpr double reach = 0.05;  // m; as far as a scenario looks for neighbours
  if (neighbours.size() <= few) return neighbours;
  const std::vector<Occupant>& occupants = comparison.before.occupants();
  const std::vector<Bounds> growth = growth_of(comparison, body);
  std::erase_if(neighbours, [&](size_t other) {
    const Bounds around = padded(occupants[other].art.merged(occupants[other].collision), reach);
    return !in_the_fault.contains(other) &&
           std::ranges::none_of(growth, [&](const Bounds& grown) { return grown.intersects(around); });
  });
  return neighbours;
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
std::map<size_t, Cast> cast_for(const Comparison& comparison, const std::set<size_t>& changed,
                                const std::set<size_t>& in_the_fault) {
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
      for (const size_t other : worth_simulating(neighbours, comparison, copy, in_the_fault))
        cast[other].is_reported |= copy == first;
    }
  }
  return cast;
}

struct Rehearsal {
  const Comparison& comparison;
  size_t body;
  size_t later;  // The same body after the fix.
  bool thinness_matters;

  Rehearsal(const Comparison& compared, size_t old_body, size_t new_body, bool is_changed)
      : comparison(compared),
        body(old_body),
        later(new_body),
        thinness_matters(
            is_changed &&
            (!meets_thickness_limits(compared.before[old_body], compared.applied.settings->sim) ||
             !meets_thickness_limits(compared.after[new_body], compared.applied.settings->sim))) {}

  const std::vector<ScenarioResult>& results(bool is_after) const {
    const auto [known, is_new] = comparison.simulated.try_emplace({is_after, body, thinness_matters});
    if (is_new) {
      known->second = simulate(is_after ? comparison.after : comparison.before, is_after ? later : body,
                               affected_scenarios(comparison.applied.settings->sim, thinness_matters),
                               {.finds_remedies = is_after});
    }
    return known->second;
  }

  // The world before the fix is simulated only if something fails after it.
  std::string harm() const {
    const std::vector<ScenarioResult>& now = results(true);
    for (size_t i = now.size(); i-- > 0;) {
      if (now[i].verdict == Verdict::fail && guards_fixes(now[i].name) &&
          results(false)[i].verdict == Verdict::pass)
        return fmt::format("`{}` would fail on {}: {}", now[i].name, now[i].body, now[i].message);
    }
    return {};
  }
};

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

Proof prove(const Comparison& comparison, const std::set<size_t>& changed,
            const std::set<size_t>& in_the_fault) {
  Proof proof;
  for (const auto& [body, cast] : cast_for(comparison, changed, in_the_fault)) {
    const std::optional<size_t> later = comparison.body_map[body];
    if (!later) continue;
    const Rehearsal rehearsal(comparison, body, *later, cast.is_changed);
    if (std::string harm = rehearsal.harm(); !harm.empty()) proof.harm = std::move(harm);
    const std::vector<ScenarioResult>& old = rehearsal.results(false);
    const std::vector<ScenarioResult>& now = rehearsal.results(true);
    for (size_t i = 0; i < old.size(); ++i) {
      if (old[i].verdict == now[i].verdict && (old[i].verdict == Verdict::skip || !cast.is_reported))
        continue;
      proof.cures |= old[i].verdict == Verdict::fail && now[i].verdict == Verdict::pass;
      proof.scenarios.push_back({body, old[i], now[i]});
    }
  }
  return proof;
}

std::string harm_of_change(const Comparison& comparison, const std::set<size_t>& changed) {
  for (const auto& [body, cast] : cast_for(comparison, changed, {})) {
    const std::optional<size_t> later = comparison.body_map[body];
    std::string harm = later ? Rehearsal(comparison, body, *later, cast.is_changed).harm() : "";
    if (!harm.empty()) return harm;
  }
  return {};
}

}  // namespace hullcheck
