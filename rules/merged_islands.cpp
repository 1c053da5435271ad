#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit least_fused{"merged-islands.free", 0.1, "share",
                            "How much of the fused hull must be free space that the islands leave open"};

void check_islands(const Asset& asset, const RuleSettings& settings, Findings& findings) {
  for (size_t index = 0; index < asset.bodies.size() && asset.for_unreal; ++index) {
    const Body& body = asset.bodies[index];
    std::map<NodeId, std::vector<size_t>> by_node;
    for (const size_t i : every_collider(body)) {
      const Collider& collider = body.colliders[i];
      if (!collider.address.shell.empty() && collider.shape.kind == ShapeKind::hull &&
          collider.solid() != nullptr)
        by_node[collider.address.node].push_back(i);
    }
    for (const auto& [node, islands] : by_node) {
      std::vector<Vec3> points;
      double volume = 0;
      for (const size_t i : islands) {
        const Solid& solid = *body.colliders[i].solid();
        points.insert(points.end(), solid.surface.points.begin(), solid.surface.points.end());
        volume += solid.volume;
      }
      const std::optional<Solid> fused = make_solid(points);
      if (!fused || body.art->empty() || volume > (1 - settings[least_fused]) * fused->volume) continue;
      const double free = std::min(free_share(body.art->free_space(), *fused), 1 - volume / fused->volume);
      if (free < settings[least_fused]) continue;
      const std::string& name = body.colliders[islands.front()].name;
      findings.push_back({
          .body = index,
          .colliders = islands,
          .problem = fmt::format("{} holds {} islands; fused into one hull, {} of it would be empty space.",
                                 name.substr(0, name.rfind('#')), islands.size(), format_share(free)),
          .advice = "Unreal's default import is predicted to fuse them. Turn off One Convex Hull Per UCX, or "
                    "give each island a node.",
          .measured = {{"islands", islands.size()}, {"free_share", free}},
          .evidence = {"would be fused"},
      });
    }
  }
}

}  // namespace

Rule merged_islands_rule() {
  return {
      .name = "merged-islands",
      .severity = Severity::note,
      .summary = "Islands in one node that Unreal's import would fuse",
      .harm = "With One Convex Hull Per UCX on, as it is by default, the gaps between the islands fill in.",
      .reports =
          "A `UCX_` node whose islands' common hull takes in free space. This is a prediction; name the "
          "engine to audit the fused shape itself.",
      .silent_on = "Islands that fill their common hull; files that are not for Unreal.",
      .remedy = "Give each island a node of its own, or turn the option off. There is no automatic fix.",
      .limits = {least_fused},
      .hidden_by = {"misaligned-collider"},
      .badness = "free_share",
      .check_asset = check_islands,
  };
}

}  // namespace hullcheck
