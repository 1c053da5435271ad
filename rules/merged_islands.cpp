#include "geometry/islands.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit least_fused{"merged-islands.free", 0.1, "share",
                            "The share of the fused hull that must be free space between the islands"};

// When the engine is known, the islands were already fused on import.
void check_fused(const Body& body, size_t index, const RuleSettings& settings, Findings& findings) {
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& collider = body.colliders[i];
    if (!collider.is_fused || collider.solid() == nullptr || !collider.blocks() || body.art->empty())
      continue;
    std::vector<Solid> islands;
    for (const TriangleList& shell : find_shells(collider.shape.mesh)) {
      if (std::optional<Solid> island = make_solid(submesh(collider.shape.mesh, shell).points))
        islands.push_back(std::move(*island));
    }
    Solids all;
    for (const Solid& island : islands) all.push_back(&island);
    const double added = volume_outside(*collider.solid(), all) / collider.solid()->volume;
    // Fusing does no harm if the art is solid between the islands.
    if (added < settings[least_fused] ||
        enclosed_volume(body.art->mesh()) > (1 - settings[least_fused]) * collider.solid()->volume)
      continue;
    findings.push_back({
        .body = index,
        .colliders = {i},
        .problem = fmt::format(
            "{} holds {} islands, which fuse into one hull; {} of that hull is space between the islands.",
            collider.name, islands.size(), format_share(added)),
        .advice = "Turn off One Convex Hull Per UCX, or make each island a separate object.",
        .measured = {{"islands", islands.size()}, {"free_share", added}},
        .evidence = {"fused"},
    });
  }
}

void check_islands(const Asset& asset, const RuleSettings& settings, Findings& findings) {
  for (size_t index = 0; index < asset.bodies.size() && asset.for_unreal; ++index) {
    const Body& body = asset.bodies[index];
    check_fused(body, index, settings, findings);
    const auto is_hull_island = [](const Collider& collider) {
      return collider.is_island && collider.shape.kind == ShapeKind::hull && collider.solid() != nullptr;
    };
    for (const auto& [mesh, islands] : by_modelled_mesh(body, is_hull_island)) {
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
                    "make each island a separate object.",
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
          "A `UCX_` node with several islands, where one hull round them all would fill free space. The "
          "finding is a prediction; set the engine to audit the fused shape itself.",
      .silent_on = "Islands that fill the hull round them all; files that are not for Unreal.",
      .remedy =
          "Make each island a separate object, or turn off One Convex Hull Per UCX. There is no automatic "
          "fix.",
      .limits = {least_fused},
      .hidden_by = {"misaligned-collider", "full-bounds-box", "blocked-opening"},
      .badness = "free_share",
      .check_asset = check_islands,
  };
}

}  // namespace hullcheck
