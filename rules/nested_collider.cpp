#include "rules/twins.h"

namespace hullcheck {
namespace {

void check_nesting(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.colliders.size() < 2) return;
  TwinSets sets = twin_sets(body, settings);
  const auto collider_of = [&](const std::vector<size_t>& twins) -> const Collider& {
    return body.colliders[twins.front()];
  };
  // A triangle mesh is hollow: nothing is nested in it, though it can be nested in another collider.
  std::erase_if(sets, [&](const auto& twins) { return collider_of(twins).solid() == nullptr; });
  // Go from smallest to largest, and stop counting each nested collider as cover. All the reported colliders
  // can then be removed together.
  std::ranges::stable_sort(sets, {}, [&](const auto& twins) { return collider_of(twins).solid()->volume; });
  std::vector<bool> gone(sets.size());
  // Scenery is built from overlapping blocks, and has no mass to shift.
  const bool is_scenery = body.is_set_up_in_editor && body.role != Role::dynamic && !body.is_kinematic;

  for (size_t i = 0; i < sets.size(); ++i) {
    const Collider& inner = collider_of(sets[i]);
    if (inner.nature == Nature::art_itself) continue;
    Solids around;
    std::vector<size_t> holders;
    for (size_t j = sets.size(); j-- > 0;) {
      const Collider& outer = collider_of(sets[j]);
      if (j == i || gone[j] || outer.shape.kind == ShapeKind::mesh || !interchangeable(inner, outer))
        continue;
      if (!outer.cooked.bounds.intersects(inner.cooked.bounds)) continue;
      around.push_back(outer.solid());
      holders.push_back(sets[j].front());
    }
    if (!is_inside(*inner.solid(), around, settings[limit::nesting_slack])) continue;

    gone[i] = true;
    const auto holds_all = [&](size_t j) {
      return is_inside(*inner.solid(), {body.colliders[j].solid()}, settings[limit::nesting_slack]);
    };
    if (const auto one = std::ranges::find_if(holders, holds_all); one != holders.end()) holders = {*one};
    std::erase_if(holders, [&](size_t j) {
      return volume_of(intersection(*inner.solid(), *body.colliders[j].solid())) <= 0;
    });
    findings.push_back({
        .severity = is_a_crumb(body, inner) || is_scenery || body.switches_shapes ? Severity::note
                                                                                  : Severity::warning,
        .colliders = sets[i],
        .problem = fmt::format("{} ({}) lies wholly inside {}.", inner.name,
                               format_volume(inner.solid()->volume), list_names(body, holders)),
        .advice = "Nothing can touch it, yet it costs frame time and shifts the centre of mass. Remove it.",
        .measured = {{"volume", inner.solid()->volume}},
        .evidence = {"wholly inside", {inner.solid()->centre}},
    });
  }
}

}  // namespace

Rule nested_collider_rule() {
  return {
      .name = "nested-collider",
      .severity = Severity::warning,
      .summary = "A collider wholly inside other colliders of the same body",
      .harm = "It blocks nothing, but is tested at every contact and adds to the mass.",
      .reports =
          "A collider that lies inside one other collider of its body, or inside several together. The "
          "finding is a note on a character, on a static body of a Godot or Unity scene, on a Godot body "
          "whose script switches shapes off, and for the tiny pieces of an automatic decomposition.",
      .silent_on = "Ordinary overlap within a body.",
      .remedy = "Remove it.",
      .limits = {limit::nesting_slack},
      .check_body = check_nesting,
  };
}

}  // namespace hullcheck
