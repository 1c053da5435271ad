#include "rules/rule.h"

namespace hullcheck {
namespace {

void check_triangles(const Body& body, const RuleSettings& settings, Findings& findings) {
  constexpr double longest_prop =
      6;  // m; anything longer is a building or terrain, and is touched only in parts
  const double most = settings[limit::mesh_triangles];
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& collider = body.colliders[i];
    const size_t count = collider.shape.mesh.triangles.size();
    if (collider.shape.kind != ShapeKind::mesh || !collider.blocks() || !collider.cooked.ok() ||
        count <= most)
      continue;
    const double length = collider.cooked.bounds.sizes().maxCoeff();
    if (length > longest_prop) continue;
    findings.push_back({
        .severity = count > 2 * most && length <= longest_prop / 2 ? Severity::warning : Severity::note,
        .colliders = {i},
        .problem = fmt::format("{} has {} triangles, on a prop that is {} long.", collider.name, count,
                               format_length(length)),
        .advice = "Whatever touches it is tested against hundreds of triangles, and catches on their edges. "
                  "Give it a simpler mesh.",
        .measured = {{"triangles", count}, {"limit", most}},
        .evidence = {fmt::format("{} triangles", count), {collider.cooked.bounds.center()}},
    });
  }
}

}  // namespace

Rule too_many_triangles_rule() {
  return {
      .name = "too-many-triangles",
      .severity = Severity::warning,
      .summary = "A dense triangle collider on a prop",
      .harm = "The frame rate drops whenever something touches it.",
      .reports =
          "A triangle-mesh collider, up to 6 m long, with more triangles than the limit. The finding is a "
          "warning if the count is over twice the limit and the prop is up to 3 m long. Otherwise it is a "
          "note.",
      .silent_on = "Terrain and buildings.",
      .remedy = "Simplify the collider. The fix moves its surface by no more than 1% of its size.",
      .limits = {limit::mesh_triangles},
      .hidden_by = {"dynamic-trimesh"},
      .badness = "triangles",
      .check_body = check_triangles,
  };
}

}  // namespace hullcheck
