#include "geometry/art_measures.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

constexpr Limit swallowed_share{"swallowed-body.inside", 0.5, "share",
                                "The share of a body's collision that must be inside the other body's"};

// Triangle meshes are hollow.
Solids filled_solids(const Body& body) {
  Solids solids;
  for (const Collider& collider : body.colliders) {
    if (collider.solid() != nullptr && collider.blocks() && collider.shape.kind != ShapeKind::mesh)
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

std::optional<Finding> check_swallowing(PairedBody inner, PairedBody outer, const RuleSettings& settings) {
  const double least = settings[swallowed_share];
  double share = share_inside(*inner.body, *outer.body, least);
  if (const double reverse = share_inside(*outer.body, *inner.body, least); reverse > share) {
    share = reverse;
    std::swap(inner, outer);
  }
  const Body& body = *inner.body;
  const Body& other = *outer.body;
  if (share <= least || !placed_together(body, other, settings[limit::kit_depth])) return std::nullopt;
  const Overlap overlap{run_into_each_other(*body.art, *other.art, settings[limit::kit_depth])};
  // A path in a scene is too long to repeat.
  const std::string inner_name = body.is_set_up_in_editor ? "it" : body.name;
  const std::string outer_name = other.is_set_up_in_editor ? "the outer body" : other.name;
  Finding finding{
      .body = inner.index,
      .other_body = outer.index,
      .problem = fmt::format("{} of {}'s collision is inside that of {}.", format_share(share), body.name,
                             other.name),
      .advice =
          fmt::format("Traces aimed at {} hit {}, and {} is thrown out when physics starts. ", inner_name,
                      outer_name,
                      body.role == Role::fixed && other.role == Role::dynamic ? outer_name : inner_name) +
          (overlap.of_the_art ? "The meshes overlap too: move it clear, or delete it if it was placed twice."
                              : fmt::format("Split {}'s collision to leave room for it.", outer_name)),
      .measured = {{"inside_share", share}},
      .evidence = {format_share(share) + " inside"},
      .diagnosis = overlap,
  };
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    if (body.colliders[i].cooked.ok() && body.colliders[i].cooked.bounds.intersects(collision_bounds(other)))
      finding.colliders.push_back(i);
  }
  return finding;
}

}  // namespace

Rule swallowed_body_rule() {
  return {
      .name = "swallowed-body",
      .severity = Severity::error,
      .summary = "A body inside another body's collision",
      .harm =
          "Traces hit the outer body, so grabbing a mattress picks up the bed. The two shoot apart when "
          "physics starts.",
      .reports =
          "A body that lies mostly inside the collision of another body placed with it, or that is placed "
          "twice in the same spot. The finding that causes it is reported too. If either body is a "
          "character, which a script places, the finding is a note.",
      .silent_on =
          "Kits stacked in a mesh file, levels of detail and triggers; scenery whose meshes are pushed into "
          "each other.",
      .remedy = "Split the outer body's collision along its render mesh, and trim the faces in contact.",
      .limits = {swallowed_share, limit::kit_depth},
      .hidden_by = {"misaligned-collider"},
      .badness = "inside_share",
      .check_pair = check_swallowing,
  };
}

}  // namespace hullcheck
