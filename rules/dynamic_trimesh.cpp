#include "rules/twins.h"

namespace hullcheck {
namespace {

void check_trimeshes(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.role != Role::dynamic) return;
  for (const std::vector<size_t>& twins : twin_sets(body, settings)) {
    const Collider& collider = body.colliders[twins.front()];
    if (collider.shape.kind != ShapeKind::mesh || collider.trigger) continue;
    findings.push_back({
        .colliders = twins,
        .problem = fmt::format("{} is a mesh of {} on a dynamic body.", collider.name,
                               count_of(collider.shape.mesh.triangles.size(), "triangle")),
        .advice = "Most engines refuse to simulate it, or let it fall through other meshes. Replace it with "
                  "convex pieces.",
        .measured = {{"triangles", collider.shape.mesh.triangles.size()}},
        .evidence = {"triangle mesh"},
    });
  }
}

}  // namespace

Rule dynamic_trimesh_rule() {
  return {
      .name = "dynamic-trimesh",
      .severity = Severity::error,
      .summary = "A triangle mesh on a dynamic body",
      .harm =
          "A triangle mesh has no inside and no mass. Engines refuse it on a moving body, or miss its "
          "contacts with other meshes.",
      .reports =
          "A triangle-mesh collider on a body that its file, a layout or the `role` setting makes dynamic.",
      .silent_on = "Static and kinematic bodies; triggers.",
      .remedy = "Replace it with convex pieces.",
      .check_body = check_trimeshes,
  };
}

}  // namespace hullcheck
