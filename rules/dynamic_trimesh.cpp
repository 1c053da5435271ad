#include "rules/twins.h"

namespace hullcheck {
namespace {

void check_trimeshes(const Body& body, const RuleSettings& settings, Findings& findings) {
  if (body.role != Role::dynamic) return;
  for (const std::vector<size_t>& twins : twin_sets(body, settings)) {
    const Collider& collider = body.colliders[twins.front()];
    if (collider.shape.kind != ShapeKind::mesh || !collider.blocks()) continue;
    const bool is_complex_as_simple = body.uses_complex_as_simple;
    findings.push_back({
        .colliders = twins,
        .problem =
            is_complex_as_simple
                ? fmt::format("{} uses its complex collision as simple, and simulates physics.", body.name)
                : fmt::format("{} is a mesh of {} on a dynamic body.", collider.name,
                              count_of(collider.shape.mesh.triangles.size(), "triangle")),
        .advice =
            is_complex_as_simple
                ? "Unreal refuses to simulate it. Give the mesh simple collision, and set its Collision "
                  "Complexity to Project Default."
                : "Most engines refuse to simulate it, or let it fall through other meshes. Replace it with "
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
          "A triangle mesh has no inside and no mass. Engines refuse to simulate it, or miss its contacts "
          "with other meshes.",
      .reports =
          "A triangle-mesh collider on a body that its file, a scene or the `role` setting makes dynamic. In "
          "Unreal, this means Use Complex Collision As Simple on a component that simulates physics.",
      .silent_on = "Static and kinematic bodies; triggers.",
      .remedy = "Replace it with convex pieces.",
      .depends_on_use = true,
      .check_body = check_trimeshes,
  };
}

}  // namespace hullcheck
