#include "rules/rule.h"

namespace hullcheck {
namespace {

void check_cooks(const Body& body, const RuleSettings& /*settings*/, Findings& findings) {
  std::map<std::pair<CookFailure, bool>, std::vector<size_t>> failed;  // The bool marks triggers.
  size_t left = 0;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Cooked& cooked = body.colliders[i].cooked;
    if (!cooked.ok()) failed[{cooked.failure, body.colliders[i].trigger}].push_back(i);
    left += cooked.ok() && !body.colliders[i].trigger ? 1 : 0;
  }
  for (const auto& [failure, colliders] : failed) {
    const std::string subject = (colliders.size() > 1 ? "Each of " : "") + list_names(body, colliders);
    findings.push_back({
        .colliders = colliders,
        .problem =
            fmt::format("{} {}, so it cooks to no solid; {} has {} left.", subject, describe(failure.first),
                        body.name, left == 0 ? "no collision" : count_of(left, "collider")),
        .advice = left == 0 ? "No physics body is made: nothing can hit, grab or stand on the prop. Rebuild "
                              "the collider from the mesh."
                            : "Nothing collides with that part, and an engine may drop the body's other "
                              "colliders too. Remove or rebuild the collider.",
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
          "The engine makes no shape from the collider. If the prop has no other collider, it gets no "
          "physics body: it cannot be hit or grabbed, though every setting looks right.",
      .reports =
          "A collider with no geometry, fewer than 4 points, collinear or coplanar points, non-finite "
          "coordinates, zero size or zero scale. The finding says which, and whether the body has any "
          "collision left.",
      .silent_on =
          "Flat shapes that engines collide with: triangle meshes, KHR `plane` shapes, a box that the file "
          "defines by its size, and a hull on flat art. KHR shapes disabled by an all-zero scale.",
      .remedy =
          "Remove the collider, and if that leaves part of the render mesh uncovered, rebuild the collider "
          "from that part.",
      .badness = "-colliders_left",
      .depends_on_use = true,
      .judges_query_layers = true,
      .check_body = check_cooks,
  };
}

}  // namespace hullcheck
