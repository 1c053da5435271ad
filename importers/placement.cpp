#include "importers/placement.h"

#include "geometry/art_measures.h"

namespace hullcheck {

bool placed_together(const Body& a, const Body& b, double kit_depth) {
  if (a.needs_no_collider || b.needs_no_collider || a.role == Role::trigger || b.role == Role::trigger ||
      a.scene != b.scene)
    return false;
  if (!a.lod_family.empty() && a.lod_family == b.lod_family) return false;
  const auto meets_b = [&](const Collider& own) {
    return std::ranges::any_of(b.colliders, [&](const Collider& other) { return can_collide(own, other); });
  };
  if ((a.jointed && b.jointed) ||
      (!a.colliders.empty() && !b.colliders.empty() && std::ranges::none_of(a.colliders, meets_b)))
    return false;
  // Without art there is no telling a scene from a kit.
  if (a.art->empty() || b.art->empty()) return false;
  return !run_into_each_other(*a.art, *b.art, kit_depth);
}

std::vector<size_t> neighbours_of(const Asset& asset, size_t body, const Bounds& region, double kit_depth) {
  std::vector<size_t> neighbours;
  for (size_t other = 0; other < asset.bodies.size(); ++other) {
    if (other == body || !collision_bounds(asset.bodies[other]).intersects(region)) continue;
    if (placed_together(asset.bodies[body], asset.bodies[other], kit_depth)) neighbours.push_back(other);
  }
  return neighbours;
}

std::vector<std::pair<size_t, size_t>> nearby_bodies(const Asset& asset, double reach) {
  std::vector<Bounds> bounds;
  bounds.reserve(asset.bodies.size());
  for (const Body& body : asset.bodies) bounds.push_back(padded(collision_bounds(body), reach / 2));
  return meeting_pairs(bounds);
}

}  // namespace hullcheck
