#include "rules/rule.h"

namespace hullcheck {
namespace {

void check_presence(const Asset& asset, const RuleSettings& /*settings*/, Findings& findings) {
  // Collision that no name ties to one mesh may be for any mesh that it lies on.
  std::vector<Bounds> loose;
  for (const Body& body : asset.bodies) {
    if (body.art->empty() || body.shares_collision) loose.push_back(padded(collision_bounds(body), 0.05));
  }
  for (size_t index = 0; index < asset.bodies.size(); ++index) {
    const Body& body = asset.bodies[index];
    if (body.art->bounds().isEmpty() || !body.colliders.empty() || body.has_unread_shapes ||
        body.role == Role::trigger)
      continue;
    if (std::ranges::any_of(loose,
                            [&](const Bounds& bounds) { return bounds.intersects(body.art->bounds()); }))
      continue;
    findings.push_back({
        .severity = asset.is_package ? Severity::warning : Severity::note,
        .body = index,
        .problem =
            fmt::format("{} ({}) has no collision.", body.name, format_size(body.art->bounds().sizes())),
        .advice = "Everything passes through it. If that is not meant, `fix --select missing-collision` "
                  "makes some.",
        .measured = {{"size", body.art->bounds().sizes().maxCoeff()}},
        .evidence = {"no collision"},
    });
  }
}

}  // namespace

Rule missing_collision_rule() {
  return {
      .name = "missing-collision",
      .severity = Severity::note,
      .summary = "A mesh with no collision",
      .harm = "Nothing can hit it, unless the engine makes up one rough hull on import.",
      .reports =
          "A mesh with no collider. In an Unreal package, where no import will add any, it is a warning.",
      .silent_on =
          "Meshes set to complex-as-simple or `NoCollision`, and meshes that collision with no named owner "
          "lies on.",
      .remedy = "`fix --select missing-collision` generates collision; a plain `fix` does not.",
      .check_asset = check_presence,
  };
}

}  // namespace hullcheck
