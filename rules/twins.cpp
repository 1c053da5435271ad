#include "rules/twins.h"

#include "geometry/disjoint_sets.h"

namespace hullcheck {
namespace {

// Triangle meshes have no volume to compare, so only copies count.
bool same_surface(const Collider& a, const Collider& b) {
  constexpr double same_place = 1e-3;  // m
  const Mesh& first = a.shape.mesh;
  const Mesh& second = b.shape.mesh;
  if (a.shape.kind != ShapeKind::mesh || b.shape.kind != ShapeKind::mesh ||
      first.triangles.size() != second.triangles.size())
    return false;
  if (!padded(a.cooked.bounds, same_place).contains(b.cooked.bounds) ||
      !padded(b.cooked.bounds, same_place).contains(a.cooked.bounds))
    return false;
  const SurfaceIndex surface(second);
  // An inside-out copy blocks from the other side. The samples vote, because even true copies have faces back
  // to back where their parts touch.
  int facing_alike = 0;
  for (const SurfaceSample& sample : sample_by_area(first, 100)) {
    const auto hit = surface.nearest(sample.point);
    if (!hit || hit->distance >= same_place) return false;
    facing_alike += hit->normal.dot(sample.normal) > 0 ? 1 : -1;
  }
  return facing_alike > 0;
}

// The sort key for which twin to keep. The art itself comes first, because it cannot be removed. Then comes
// the cheapest shape: a true primitive, then a hull, then a triangle mesh.
auto keeping_order(const Collider& collider) {
  const ShapeKind kind = collider.shape.kind;
  const bool is_primitive = collider.cooked.round || (kind == ShapeKind::box && as_box(*collider.solid()));
  const int cost = is_primitive ? 0 : kind == ShapeKind::hull ? 1 : 2;
  return std::tuple(collider.nature != Nature::art_itself, cost,
                    collider.solid() != nullptr ? collider.solid()->surface.points.size() : 0);
}

}  // namespace

bool interchangeable(const Collider& a, const Collider& b) {
  return a.trigger == b.trigger && a.layers == b.layers && a.tag == b.tag;
}

bool are_twins(const Collider& a, const Collider& b, double least_likeness) {
  if (!interchangeable(a, b)) return false;
  if (a.solid() == nullptr || b.solid() == nullptr) return same_surface(a, b);
  const Solid& first = *a.solid();
  const Solid& second = *b.solid();
  const auto [small, large] = std::minmax(first.volume, second.volume);
  if (small < least_likeness * large ||
      first.bounds.intersection(second.bounds).volume() < least_likeness * large)
    return false;
  if (least_likeness > 0.7 && !contains(second, first.centre)) return false;
  return intersection_over_union(first, second) >= least_likeness;
}

TwinSets twin_sets(const Body& body, const RuleSettings& settings) {
  std::vector<Bounds> bounds;
  bounds.reserve(body.colliders.size());
  for (const Collider& collider : body.colliders)
    bounds.push_back(collider.cooked.ok() ? collider.cooked.bounds : Bounds());
  DisjointSets sets(bounds.size());
  for (const auto& [a, b] : meeting_pairs(bounds)) {
    if (sets.find(a) != sets.find(b) &&
        are_twins(body.colliders[a], body.colliders[b], settings[twin_likeness]))
      sets.join(a, b);
  }
  TwinSets twins;
  for (const auto& group : sets.groups()) {
    if (!body.colliders[group.front()].cooked.ok()) continue;
    std::vector<size_t>& set = twins.emplace_back(group.begin(), group.end());
    if (set.size() > 1)
      std::ranges::stable_sort(set, {}, [&](size_t i) { return keeping_order(body.colliders[i]); });
  }
  return twins;
}

bool is_a_crumb(const Body& body, const Collider& collider) {
  if (collider.solid() == nullptr) return false;
  // An editor's decomposition has several hulls. An artist who modelled a small piece meant it to count.
  constexpr size_t most_made_by_hand = 4;
  const bool is_decomposed = collider.is_set_in_an_engine && collider.shape.kind == ShapeKind::hull &&
                             body.colliders.size() > most_made_by_hand;
  const double crumb = is_decomposed ? 0.1 : 1e-4;  // Of a larger collider's volume.
  return std::ranges::any_of(body.colliders, [&](const Collider& other) {
    return other.solid() != nullptr && collider.solid()->volume < crumb * other.solid()->volume;
  });
}

}  // namespace hullcheck
