#include "geometry/art_measures.h"
#include "rules/rule.h"

namespace hullcheck {
namespace {

// A triangle mesh is hollow, so a solid inside it, as in a room, overlaps only by as much as it pokes
// through.
double depth_in(const Collider& obstacle, const Solid& solid) {
  const double depth = penetration(*obstacle.solid(), solid).depth;
  if (obstacle.shape.kind != ShapeKind::mesh) return depth;
  double outside = 0;
  for (const Vec3& point : solid.surface.points)
    outside = std::max(outside, height_above(*obstacle.solid(), point));
  return std::min(depth, outside);
}

// The overlap that physics resolves without anyone noticing. Bodies that a level simulates are not swept.
double eased_out(const Body& body) {
  constexpr double in_a_level = 0.015;  // m
  constexpr double of_its_size = 0.1;   // Relative, as games differ in scale and props are placed by eye.
  constexpr double in_a_scene = 0.025;  // m
  if (body.is_set_up_in_editor)
    return std::max(in_a_scene, of_its_size * std::cbrt(collision_bounds(body).volume()));
  return body.assembly != 0 ? in_a_level : 0;
}

std::optional<Finding> check_penetration(PairedBody mover, PairedBody obstacle,
                                         const RuleSettings& settings) {
  const double allowed = settings[limit::start_overlap] + modelling_slack;
  if (mover.body->role == Role::fixed && obstacle.body->role == Role::fixed) return std::nullopt;
  // The finding goes on the body that would move.
  const auto weight = [](const Body& body) {
    return std::pair(body.role == Role::fixed, collision_bounds(body).diagonal().norm());
  };
  if (weight(*mover.body) > weight(*obstacle.body)) std::swap(mover, obstacle);
  const Body& body = *mover.body;
  const Body& other = *obstacle.body;
  if (!padded(collision_bounds(body), -allowed / 2).intersects(padded(collision_bounds(other), -allowed / 2)))
    return std::nullopt;
  double deepest = 0;
  std::vector<size_t> colliders;
  for (const size_t i : every_collider(body)) {
    const Collider& own = body.colliders[i];
    for (const Collider& theirs : other.colliders) {
      if (own.solid() == nullptr || theirs.solid() == nullptr || !can_collide(own, theirs) ||
          !own.cooked.bounds.intersects(theirs.cooked.bounds))
        continue;
      const double depth = depth_in(theirs, *own.solid());
      deepest = std::max(deepest, depth);
      if (depth > allowed && std::ranges::count(colliders, i) == 0) colliders.push_back(i);
    }
  }
  if (colliders.empty() || !placed_together(body, other, settings[limit::kit_depth])) return std::nullopt;
  const Overlap overlap{run_into_each_other(*body.art, *other.art, settings[limit::kit_depth])};
  // An engine attaches a child mesh to its parent, and pushes them apart only if the child simulates.
  const bool is_attached = body.is_a_part && body.role != Role::dynamic && body.placement == other.placement;
  return Finding{
      .severity = deepest < eased_out(body) || is_attached ? Severity::note : Severity::warning,
      .body = mover.index,
      .colliders = colliders,
      .other_body = obstacle.index,
      .problem = fmt::format("{}'s collision starts {} inside that of {}.", body.name, format_length(deepest),
                             other.name),
      .advice = fmt::format(
          "{} {}",
          body.is_set_up_in_editor
              ? "It jumps when physics starts."
              : "A swept move cannot start from an overlap, so the prop is stuck; if simulated, it jumps.",
          overlap.of_the_art ? "The meshes overlap too, so move the prop clear."
                             : "Trim the collision, or move the prop clear."),
      .measured = {{"depth", deepest}, {"limit", settings[limit::start_overlap]}},
      .evidence = {format_length(deepest) + " overlap"},
      .diagnosis = overlap,
  };
}

}  // namespace

Rule start_penetration_rule() {
  return {
      .name = "start-penetration",
      .severity = Severity::warning,
      .summary = "Two bodies whose collision overlaps from the start",
      .harm = "Furniture sunk a centimetre into the floor cannot be moved by a sweep, and stays frozen.",
      .reports =
          "Bodies placed together whose convex collision overlaps by more than the limit. In a level or a "
          "Blueprint, one of the two must simulate physics, and an overlap under 1.5 cm is a note. In a "
          "Godot or Unity scene, an overlap under 2.5 cm, or a tenth of the body's size, is also a note. The "
          "overlap of a child mesh, such as a drawer, is a note unless the child is dynamic.",
      .silent_on =
          "Kits stacked in a mesh file, levels of detail and triggers; two bodies known to be static; "
          "scenery over 3 m long whose meshes are pushed into each other; bodies that joints or filters keep "
          "apart.",
      .remedy = "Trim the faces in contact, where collision sticks out of its mesh. The art is never moved.",
      .limits = {limit::start_overlap},
      .hidden_by = {"misaligned-collider", "swallowed-body"},
      .badness = "depth",
      .check_pair = check_penetration,
  };
}

}  // namespace hullcheck
