#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit least_scale{"scaled-body.scale", 0.1, "share",
                            "How far a scale must be from 1, or from uniform, to be reported"};

// Small things in a scene are scaled by eye, and nobody notices the difference.
Severity severity_of(const Body& body, const Bounds& scaled, double factor) {
  constexpr double noticed = 0.05;  // m
  const double change = scaled.sizes().maxCoeff() * (1 - 1 / factor);
  return body.is_set_up_in_editor && change < noticed ? Severity::note : Severity::warning;
}

void check_scale(const Body& body, const RuleSettings& settings, Findings& findings) {
  const double least = 1 + settings[least_scale];
  const Vec3 scale = body.dropped_scale.value_or(Vec3::Ones());
  if (const double worst = std::max(scale.maxCoeff(), 1 / scale.minCoeff());
      worst > least && body.role == Role::dynamic && !body.colliders.empty()) {
    findings.push_back({
        .severity = severity_of(body, collision_bounds(body), worst),
        .colliders = every_collider(body),
        .problem =
            fmt::format("{} is a rigid body with a scale of {}.", body.name,
                        scale.maxCoeff() < 1.01 * scale.minCoeff()
                            ? fmt::format("{:.3g}", scale.x())
                            : fmt::format("{:.3g} x {:.3g} x {:.3g}", scale.x(), scale.y(), scale.z())),
        .advice = fmt::format("Godot Physics drops a rigid body's scale, so it snaps to another size when it "
                              "starts to move. {}",
                              body.is_set_up_in_editor ? "Scale its mesh and its shapes instead."
                                                       : "Apply the scale before you export it."),
        .measured = {{"scale", worst}},
        .evidence = {"scale is dropped"},
    });
    return;
  }
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& collider = body.colliders[i];
    if (collider.shape.round || collider.shape.squash <= least || !collider.blocks() ||
        collider.solid() == nullptr)
      continue;
    findings.push_back({
        .severity = severity_of(body, collider.cooked.bounds, collider.shape.squash),
        .colliders = {i},
        .problem =
            fmt::format("{} is a {} that is scaled {:.2g} times as much along one axis as along another.",
                        collider.name, name_of(collider.shape.kind), collider.shape.squash),
        .advice = "Most physics engines keep it round, so it will not be the shape that the editor draws. "
                  "Set the shape's own size instead of scaling it, or use a convex hull.",
        .measured = {{"scale", collider.shape.squash}},
        .evidence = {"scaled unevenly", {collider.solid()->centre}},
    });
  }
}

}  // namespace

Rule scaled_body_rule() {
  return {
      .name = "scaled-body",
      .severity = Severity::warning,
      .summary = "A scale that the engine drops or changes",
      .harm = "The collision in the game differs in size or shape from what the editor shows.",
      .reports =
          "A scaled rigid body in Godot Physics, and a sphere, capsule or cylinder that a Godot scene or a "
          "glTF file scales unevenly. In a scene, a change of under 5 cm is a note.",
      .silent_on =
          "Stretched boxes, hulls and meshes; a cylinder that is stretched along its axis; Unity's and "
          "Unreal's primitives, which are judged at the size that the engine gives them; rigid bodies under "
          "Jolt or in Godot 3.",
      .remedy =
          "Replace a squashed shape with a convex hull of the same form. A rigid body's scale must be "
          "applied to its mesh by hand.",
      .limits = {least_scale},
      .badness = "scale",
      .depends_on_use = true,
      .check_body = check_scale,
  };
}

}  // namespace hullcheck
