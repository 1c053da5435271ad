#include "model/asset.h"

#include <numeric>

#include "geometry/width.h"
#include "model/scaling.h"

namespace hullcheck {

std::string_view name_of(Role role) {
  constexpr std::array<std::string_view, 4> names{"unknown", "static", "dynamic", "trigger"};
  return names.at(static_cast<size_t>(role));
}

Role Overrides::applied_to(Role own) const {
  return role != Role::unknown ? role : own != Role::unknown ? own : default_role;
}

Overrides Overrides::within(const Overrides& outer) const {
  return {outer.role != Role::unknown ? outer.role : role,
          default_role != Role::unknown ? default_role : outer.default_role,
          engine != Engine::any ? engine : outer.engine, std::max(response, outer.response),
          outer.layers ? outer.layers : layers};
}

Totals count_totals(const Asset& asset) {
  Totals totals{.placements = asset.instances.size(), .bodies = asset.bodies.size()};
  for (const Body& body : asset.bodies) {
    totals.triangles += body.art->mesh().triangles.size();
    totals.dynamic_bodies += body.role == Role::dynamic ? 1 : 0;
  }
  for (const Instance& instance : asset.instances) {
    totals.placements += instance.target->totals.placements;
    totals.bodies += instance.target->totals.bodies;
    totals.triangles += instance.target->totals.triangles;
    totals.dynamic_bodies += instance.target->totals.dynamic_bodies;
  }
  return totals;
}

Body placed(const Body& body, const Transform& transform, const Overrides& overrides) {
  Body copy = body;
  copy.role = overrides.applied_to(body.role);
  copy.art = std::make_shared<Art>(body.art, transform);
  if (copy.dropped_scale)
    *copy.dropped_scale = copy.dropped_scale->cwiseProduct(transform.linear().colwise().norm().transpose());
  // In an engine's scene, the placement decides whether the body is solid, whatever the asset's default is.
  if (overrides.engine != Engine::any) copy.needs_no_collider = overrides.response == Response::none;
  if (overrides.response == Response::none) copy.colliders.clear();
  for (Collider& collider : copy.colliders) {
    collider.shape = placed_shape(std::move(collider.shape), transform, overrides.engine);
    if (overrides.layers) collider.layers = *overrides.layers;
    collider.cooked = cook_moved(collider.shape, collider.cooked, transform);
    collider.trigger = copy.role == Role::trigger || overrides.response == Response::overlaps ||
                       (collider.trigger && !collider.trigger_by_role);
  }
  return copy;
}

bool can_collide(const Collider& a, const Collider& b) {
  const auto accepts = [](const Layers& own, const Layers& other) {
    const auto names_other = [&](const std::set<std::string>& names) {
      return std::ranges::find_first_of(names, other.on) != names.end();
    };
    return !names_other(own.never_with) && (!own.only_with || names_other(*own.only_with));
  };
  return a.blocks() && b.blocks() && accepts(a.layers, b.layers) && accepts(b.layers, a.layers);
}

std::vector<size_t> every_collider(const Body& body) {
  std::vector<size_t> all(body.colliders.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

Cover cover_of(const Body& body) {
  Cover cover;
  for (size_t i = 0; i < body.colliders.size(); ++i) {
    const Collider& collider = body.colliders[i];
    if (!collider.blocks() || !collider.cooked.ok()) continue;
    collider.shape.kind == ShapeKind::mesh ? cover.add_mesh(i, collider.shape.mesh, collider.solid())
                                           : cover.add(i, *collider.solid());
  }
  return cover;
}

Solids blocking_solids(const Body& body) {
  Solids solids;
  for (const Collider& collider : body.colliders) {
    if (collider.solid() != nullptr && collider.blocks()) solids.push_back(collider.solid());
  }
  return solids;
}

Bounds collision_bounds(const Body& body) {
  Bounds bounds;
  for (const Collider& collider : body.colliders) {
    if (collider.cooked.ok() && collider.blocks()) bounds.extend(collider.cooked.bounds);
  }
  return bounds;
}

std::optional<Box> collision_box(const Body& body) {
  const Solids solids = blocking_solids(body);
  if (solids.size() == 1) return thinnest_box(*solids[0]);
  std::vector<Vec3> points;
  for (const Solid* solid : solids)
    points.insert(points.end(), solid->surface.points.begin(), solid->surface.points.end());
  const std::optional<Solid> whole = make_solid(points);
  return whole ? std::optional(thinnest_box(*whole)) : std::nullopt;
}

bool may_move(const Body& body) {
  constexpr double longest_carried = 3;  // m
  if (body.role != Role::unknown) return body.role == Role::dynamic;
  if (!body.art->empty()) return body.art->frame().size.x() <= longest_carried;
  const Bounds bounds = body.art->bounds().merged(collision_bounds(body));
  return !bounds.isEmpty() && bounds.sizes().maxCoeff() <= longest_carried;
}

}  // namespace hullcheck
