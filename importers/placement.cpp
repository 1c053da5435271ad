#include "importers/placement.h"

#include "geometry/art_measures.h"

namespace hullcheck {

bool placed_together(const Body& a, const Body& b, double kit_depth) {
  if (a.role == Role::trigger || b.role == Role::trigger || a.scene != b.scene) return false;
  if (!a.lod_family.empty() && a.lod_family == b.lod_family) return false;
  // Without art there is no telling a scene from a kit.
  if (a.art->empty() || b.art->empty()) return false;
  return !run_into_each_other(*a.art, *b.art, kit_depth);
}

std::vector<std::pair<size_t, size_t>> nearby_bodies(const Asset& asset, double reach) {
  std::vector<Bounds> bounds;
  bounds.reserve(asset.bodies.size());
  for (const Body& body : asset.bodies) bounds.push_back(padded(collision_bounds(body), reach / 2));
  return meeting_pairs(bounds);
}

}  // namespace hullcheck
