#include "rules/together.h"

namespace hullcheck {
namespace {

constexpr Limit swallowed_share{"swallowed-body.inside", 0.5, "share",
                                "How much of a body's collision must be inside the other's"};

// Triangle meshes are hollow.
Solids filled_solids(const Body& body) {
  Solids solids;
  for (const Collider& collider : body.colliders) {
    if (collider.solid() != nullptr && !collider.trigger && collider.shape.kind != ShapeKind::mesh)
      solids.push_back(collider.solid());
  }
  return solids;
}

double share_inside(const Body& inner, const Body& outer, double least) {
  const Solids solids = blocking_solids(inner);
  const Solids around = filled_solids(outer);
  const Bounds outer_bounds = collision_bounds(outer);
  double volume = 0;
  double at_most = 0;
  for (const Solid* solid : solids) {
    volume += solid->volume;
    if (solid->bounds.intersects(outer_bounds))
      at_most += std::min(solid->volume, solid->bounds.intersection(outer_bounds).volume());
  }
  if (solids.empty() || around.empty() || at_most < least * volume) return 0;
  double outside = 0;
  for (const Solid* solid : solids) outside += volume_outside(*solid, around);
  return 1 - outside / volume;
}

void check_swallowing(const Asset& asset, const RuleSettings& settings, Findings& findings) {
  const double least = settings[swallowed_share];
  for (auto [inner, outer] : nearby_bodies(asset)) {
    double share = share_inside(asset.bodies[inner], asset.bodies[outer], least);
    if (const double reverse = share_inside(asset.bodies[outer], asset.bodies[inner], least);
        reverse > share) {
      share = reverse;
      std::swap(inner, outer);
    }
    const Body& body = asset.bodies[inner];
    const Body& other = asset.bodies[outer];
    if (share <= least || !placed_together(body, other, settings[kit_depth])) continue;
    Finding finding{
        .body = inner,
        .other_body = outer,
        .problem = fmt::format("{} of {}'s collision is inside that of {}.", format_share(share), body.name,
                               other.name),
        .advice = fmt::format("Traces aimed at {0} hit {1}, and {0} is thrown out when physics starts. Split "
                              "{1}'s collision to leave room for it.",
                              body.name, other.name),
        .measured = {{"inside_share", share}},
        .evidence = {format_share(share) + " inside"},
    };
    for (size_t i = 0; i < body.colliders.size(); ++i) {
      if (body.colliders[i].cooked.ok() &&
          body.colliders[i].cooked.bounds.intersects(collision_bounds(other)))
        finding.colliders.push_back(i);
    }
    findings.push_back(std::move(finding));
  }
}

}  // namespace

Rule swallowed_body_rule() {
  return {
      .name = "swallowed-body",
      .severity = Severity::error,
      .summary = "A body inside another body's collision",
      .harm = "Grabbing the mattress picks the bed, and the two shoot apart when physics starts.",
      .reports =
          "A body mostly inside the collision of one that it is placed together with: their render meshes "
          "are apart, or run only slightly into each other. It is reported beside its cause.",
      .silent_on = "Kits stacked in one file, levels of detail, and triggers.",
      .remedy = "Split the outer body's collision along its render mesh, and trim the faces in contact.",
      .limits = {swallowed_share, kit_depth},
      .hidden_by = {"misaligned-collider"},
      .badness = "inside_share",
      .check_asset = check_swallowing,
  };
}

}  // namespace hullcheck
