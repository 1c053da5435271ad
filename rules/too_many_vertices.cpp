#include "rules/twins.h"

namespace hullcheck {
namespace {

void check_vertices(const Body& body, const RuleSettings& settings, Findings& findings) {
  const auto count = [](const Collider& c) {
    return c.shape.kind == ShapeKind::hull && c.solid() != nullptr && !c.layers.for_queries
               ? c.solid()->surface.points.size()
               : 0;
  };
  const auto is_dense = [&](const Collider& collider) {
    return count(collider) > settings[limit::hull_vertices];
  };
  if (std::ranges::none_of(body.colliders, is_dense)) return;
  for (const std::vector<size_t>& twins : twin_sets(body, settings)) {
    const Collider& hull = body.colliders[twins.front()];
    if (!is_dense(hull)) continue;
    // An engine that wraps a render mesh by itself is expected to simplify it.
    const bool is_meant =
        body.is_set_up_in_editor && (body.role != Role::dynamic || hull.nature == Nature::hull_of_mesh);
    findings.push_back({
        .severity = is_meant ? Severity::note : Severity::warning,
        .colliders = twins,
        .problem = fmt::format("{} cooks to {} vertices, over the limit of {:g}.", hull.name, count(hull),
                               settings[limit::hull_vertices]),
        .advice = "The engine is predicted to use only part of it, or to simplify it in a way that you "
                  "cannot control. Simplify it yourself.",
        .measured = {{"vertices", count(hull)}, {"limit", settings[limit::hull_vertices]}},
        .evidence = {fmt::format("{} vertices", count(hull)), {hull.solid()->centre}},
    });
  }
}

}  // namespace

Rule too_many_vertices_rule() {
  return {
      .name = "too-many-vertices",
      .severity = Severity::warning,
      .summary = "A hull past the engine's vertex limit",
      .harm =
          "PhysX cooks a partial hull and Jolt simplifies it, so the shape is not the one modelled. It is "
          "slow in any engine.",
      .reports =
          "A convex hull with more vertices than the limit. If the engine is known, it sets the limit. In a "
          "Godot or Unity scene, the finding is a note if the body is not dynamic, or if the engine makes "
          "the hull from a render mesh.",
      .silent_on = "Dense meshes whose convex hull has few vertices.",
      .remedy = "Simplify it to well under the limit.",
      .limits = {limit::hull_vertices},
      .hidden_by = {"nested-collider", "non-convex"},
      .badness = "vertices",
      .spares_shards = true,
      .check_body = check_vertices,
  };
}

}  // namespace hullcheck
