#include "rules/together.h"

namespace hullcheck {
namespace {

constexpr Limit most_overlap{"start-penetration.depth", 0.005, "m", "Overlap from which a sweep is refused"};

void check_penetration(const Asset& asset, const RuleSettings& settings, Findings& findings) {
  const double limit = settings[most_overlap] + modelling_slack;
  for (auto [a, b] : nearby_bodies(asset, -limit)) {
    if (asset.bodies[a].role == Role::fixed && asset.bodies[b].role == Role::fixed) continue;
    // It is reported on the one that would move.
    const auto weight = [&](size_t i) {
      return std::pair(asset.bodies[i].role == Role::fixed,
                       collision_bounds(asset.bodies[i]).diagonal().norm());
    };
    if (weight(a) > weight(b)) std::swap(a, b);
    const Body& body = asset.bodies[a];
    const Body& other = asset.bodies[b];
    double deepest = 0;
    std::vector<size_t> colliders;
    for (const size_t i : every_collider(body)) {
      const Collider& own = body.colliders[i];
      for (const Collider& theirs : other.colliders) {
        if (own.solid() == nullptr || theirs.solid() == nullptr || !can_collide(own, theirs) ||
            !own.cooked.bounds.intersects(theirs.cooked.bounds))
          continue;
        const double depth = penetration(*theirs.solid(), *own.solid()).depth;
        deepest = std::max(deepest, depth);
        if (depth > limit && std::ranges::count(colliders, i) == 0) colliders.push_back(i);
      }
    }
    if (colliders.empty() || !placed_together(body, other, settings[kit_depth])) continue;
    findings.push_back({
        .body = a,
        .colliders = colliders,
        .other_body = b,
        .problem = fmt::format("{}'s collision starts {} inside that of {}.", body.name,
                               format_length(deepest), other.name),
        .advice = "A swept move is refused from there, so it freezes; under physics it jumps. Trim the "
                  "collision, or move the prop clear.",
        .measured = {{"depth", deepest}, {"limit", settings[most_overlap]}},
        .evidence = {format_length(deepest) + " overlap"},
    });
  }
}

}  // namespace

Rule start_penetration_rule() {
  return {
      .name = "start-penetration",
      .severity = Severity::warning,
      .summary = "Two bodies whose collision overlaps from the start",
      .harm = "Furniture sunk a centimetre into the floor cannot be moved by a sweep, and stays frozen.",
      .reports = "Bodies placed together whose convex collision overlaps by more than the limit.",
      .silent_on =
          "Kits, levels of detail and triggers; two bodies known to be static; bodies that joints or filters "
          "keep apart.",
      .remedy = "Trim the faces in contact, where collision sticks out of its mesh. The art is never moved.",
      .limits = {most_overlap},
      .hidden_by = {"misaligned-collider", "swallowed-body"},
      .badness = "depth",
      .check_asset = check_penetration,
  };
}

}  // namespace hullcheck
