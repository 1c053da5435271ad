#include "rules/rule.h"

namespace hullcheck {
namespace {

void check_cooks(const Body& body, const RuleSettings& /*settings*/, Findings& findings) {
  std::map<CookFailure, std::vector<size_t>> failed;
  size_t left = 0;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Cooked& cooked = body.colliders[i].cooked;
    if (!cooked.ok()) failed[cooked.failure].push_back(i);
    left += cooked.ok() ? 1 : 0;
  }
  for (const auto& [failure, colliders] : failed) {
    const std::string subject = (colliders.size() > 1 ? "Each of " : "") + list_names(body, colliders);
    findings.push_back({
        .colliders = colliders,
        .problem = fmt::format("{} {}, so it cooks to no solid; {} has {} left.", subject, describe(failure),
                               body.name, left == 0 ? "no collision" : count_of(left, "collider")),
        .advice = left == 0 ? "No physics body is made: nothing can hit, grab or stand on it. Rebuild the "
                              "collider from the mesh."
                            : "Nothing collides with that part, and an engine may give up on the rest. "
                              "Remove or rebuild it.",
        .measured = {{"colliders_left", left}},
        .evidence = {left == 0 ? "no collision" : "no solid"},
    });
  }
}

}  // namespace

Rule empty_cook_rule() {
  return {
      .name = "empty-cook",
      .severity = Severity::error,
      .summary = "A collider that yields no solid",
      .harm =
          "The engine makes no shape of it. If it is the only one, the prop has no physics body: it cannot "
          "be hit or grabbed, though every setting looks right.",
      .reports =
          "A collider with no geometry, under 4 points, collinear or coplanar points, non-finite "
          "coordinates, zero size or zero scale. The finding says which, and whether the body has any "
          "collision left.",
      .silent_on =
          "Flat triangle meshes and KHR `plane` shapes, which are surfaces by design; KHR shapes disabled by "
          "an all-zero scale.",
      .remedy =
          "Remove the collider, and rebuild it from the render mesh where that leaves the mesh uncovered.",
      .badness = "-colliders_left",
      .check_body = check_cooks,
  };
}

}  // namespace hullcheck
