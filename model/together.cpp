#include "model/together.h"

#include "geometry/art_measures.h"

namespace hullcheck {
namespace {

bool layers_let_them_meet(const Body& a, const Body& b) {
  const auto meets_b = [&](const Collider& own) {
    return std::ranges::any_of(b.colliders, [&](const Collider& other) { return can_collide(own, other); });
  };
  return a.colliders.empty() || b.colliders.empty() || std::ranges::any_of(a.colliders, meets_b);
}

bool their_file_keeps_them_apart(const Body& a, const Body& b) {
  const bool share_a_joint = std::ranges::find_first_of(a.joints, b.joints) != a.joints.end();
  return a.scene != b.scene || share_a_joint || (!a.lod_family.empty() && a.lod_family == b.lod_family);
}

// Bounds that only touch do not count. Flat art can be no deeper in another mesh than it is thick.
bool overlap_deeply(const Bounds& a, const Bounds& b, double depth) {
  const Vec3 least = a.sizes().cwiseMin(b.sizes()).cwiseMin(depth);
  return (a.intersection(b).sizes().array() >= least.array()).all();
}

}  // namespace

bool placed_together(const Body& a, const Body& b, double kit_depth) {
  if (a.needs_no_collider || b.needs_no_collider || a.role == Role::trigger || b.role == Role::trigger)
    return false;
  if (a.assembly != 0 && a.assembly == b.assembly) return false;
  const bool came_together = a.placement == b.placement;
  if ((came_together && their_file_keeps_them_apart(a, b)) || !layers_let_them_meet(a, b)) return false;
  // Bodies that a scene places are never a stacked kit. But static walls and rocks overlap on purpose.
  const bool may_be_kit = came_together && a.may_be_kit_piece;
  if (!may_be_kit && (may_move(a) || may_move(b))) return true;
  return !a.art->empty() && !b.art->empty() && !run_into_each_other(*a.art, *b.art, kit_depth);
}

bool is_in_a_stack(const World& world, size_t body, double kit_depth) {
  constexpr size_t crowd = 16;  // A wall of a level modelled in one file runs into a handful of others.
  constexpr size_t most_tried = 4 * crowd;
  const Occupant& own = world.occupants()[body];
  if (!own.definition->may_be_kit_piece || own.art.isEmpty() || world.size() <= crowd) return false;
  const auto [known, is_new] = world.stack_cache().try_emplace({body, kit_depth}, false);
  if (!is_new) return known->second;
  std::vector<size_t> candidates;
  world.tree().search(own.art, [&](size_t index) {
    const Occupant& other = world.occupants()[index];
    if (index != body && other.placement == own.placement && !other.art.isEmpty() &&
        overlap_deeply(own.art, other.art, kit_depth))
      candidates.push_back(index);
    return candidates.size() < most_tried;
  });
  size_t met = 0;
  for (size_t i = 0; met < crowd && met + candidates.size() - i >= crowd; ++i)
    met += run_into_each_other(*world[body].art, *world[candidates[i]].art, kit_depth) ? 1 : 0;
  return known->second = met == crowd;
}

std::vector<size_t> neighbours_of(const World& world, size_t body, const Bounds& region, double kit_depth) {
  std::vector<size_t> neighbours;
  for (const size_t other : world.tree().meeting(region)) {
    if (other == body || world.are_scenery(body, other) ||
        !world.occupants()[other].collision.intersects(region))
      continue;
    if (world.occupants()[body].placement == world.occupants()[other].placement &&
        is_in_a_stack(world, body, kit_depth) && is_in_a_stack(world, other, kit_depth))
      continue;
    if (collision_bounds(world[other]).intersects(region) &&
        placed_together(world[body], world[other], kit_depth))
      neighbours.push_back(other);
  }
  return neighbours;
}

}  // namespace hullcheck
