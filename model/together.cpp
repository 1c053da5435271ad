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

std::vector<size_t> neighbours_of(const World& world, size_t body, const Bounds& region, double kit_depth) {
  std::vector<size_t> neighbours;
  for (size_t other = 0; other < world.size(); ++other) {
    if (other == body || world.are_scenery(body, other) ||
        !world.occupants()[other].collision.intersects(region))
      continue;
    if (collision_bounds(world[other]).intersects(region) &&
        placed_together(world[body], world[other], kit_depth))
      neighbours.push_back(other);
  }
  return neighbours;
}

}  // namespace hullcheck
