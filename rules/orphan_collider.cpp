#include "base/text.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

void check_orphans(const Asset& asset, const RuleSettings& /*settings*/, Findings& findings) {
  for (size_t index = 0; index < asset.bodies.size(); ++index) {
    const Body& orphan = asset.bodies[index];
    if (!orphan.orphan || !orphan.ignored_hints.empty()) continue;
    // Meshes at the collider's place come first, then the nearest spelling.
    std::vector<std::tuple<bool, size_t, size_t>> matches;
    for (size_t other = 0; other < asset.bodies.size(); ++other) {
      const Body& body = asset.bodies[other];
      if (!body.art->empty())
        matches.emplace_back(bounds_likeness(body.art->bounds(), collision_bounds(orphan)) == 0,
                             edit_distance(lower_case(orphan.name), lower_case(body.name)), other);
    }
    if (matches.empty()) continue;
    std::sort(matches.begin(), matches.end());
    const auto [is_elsewhere, distance, match] = matches.front();
    constexpr size_t a_typo = 3;
    const bool has_rival = matches.size() > 1 && !std::get<0>(matches[1]) &&
                           (distance > a_typo || std::get<1>(matches[1]) == distance);
    const size_t candidates = is_elsewhere ? 0 : has_rival ? 2 : 1;
    const std::vector<size_t> colliders = every_collider(orphan);
    findings.push_back({
        .body = index,
        .colliders = colliders,
        .other_body = match,
        .problem = fmt::format(
            "{} is named for a mesh called {}, but there is no such mesh; the closest match is {}.",
            list_names(orphan, colliders), orphan.name, asset.bodies[match].name),
        .advice = "Unreal is predicted to discard it, or to draw it as part of the art. Rename it to match "
                  "its mesh.",
        .measured = {{"name_distance", distance}, {"candidates", candidates}},
        .evidence = {"matches no mesh"},
        .diagnosis = Misnaming{candidates},
    });
  }
}

}  // namespace

Rule orphan_collider_rule() {
  return {
      .name = "orphan-collider",
      .severity = Severity::error,
      .summary = "A collider whose name matches no mesh",
      .harm =
          "The intended mesh gets no collision, or one automatic hull. The collider is discarded, or drawn "
          "as art.",
      .reports =
          "A collider with one of Unreal's prefixes whose name matches no mesh. The finding names the "
          "closest mesh by position and spelling.",
      .silent_on = "Files with only collision, and engines that do not match colliders to meshes by name.",
      .remedy = "Rename the collider to match its mesh. The fix is automatic if exactly one mesh fits.",
      .check_asset = check_orphans,
  };
}

}  // namespace hullcheck
