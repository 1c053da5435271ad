#include "fixers/pieces.h"

#include "geometry/convex_hull.h"
#include "geometry/simplify.h"
#include "model/together.h"

namespace hullcheck {
namespace {

std::vector<Vec3> prism(std::span<const Vec3> outline, const Vec3& direction, const Interval& extent) {
  std::vector<Vec3> points;
  for (const Vec3& corner : outline) {
    points.emplace_back(corner + extent.low * direction);
    points.emplace_back(corner + extent.high * direction);
  }
  return points;
}

// How far, up to `most`, the face at `start` can move along `outward` before it meets something.
double room_for(std::span<const Vec3> outline, const Vec3& outward, double start, double most,
                const Surroundings& surroundings) {
  constexpr double touching = 1e-3;  // m; neighbours that only graze the sides are no obstacle
  if (outward.y() < -1e-4) {
    const double lowest = extent_along(prism(outline, outward, {start, start}), up).low;
    most = std::clamp((lowest - surroundings.base + 1e-6) / -outward.y(), 0.0, most);
  }
  const std::optional<Solid> path = make_solid(prism(outline, outward, {start, start + most}));
  for (const Solid* neighbour : surroundings.neighbours) {
    if (!path || !path->bounds.intersects(neighbour->bounds)) continue;
    const std::vector<Vec3> shared = corners_of(intersection(*path, *neighbour));
    if (shared.empty()) continue;
    const double free = extent_along(shared, outward).low - start;
    const std::optional<Solid> part = make_solid(shared);
    const bool grazes = !part || std::ranges::any_of(part->planes, [&](const Plane& side) {
      return std::abs(side.normal.dot(outward)) < 0.5 &&
             extent_along(shared, side.normal).length() < touching;
    });
    if (!grazes) most = std::clamp(free, 0.0, most);
  }
  return most;
}

}  // namespace

Shape shape_of(const Solid& solid) {
  const std::optional<Box> box = as_box(solid);
  return box ? box_shape(*box) : hull_shape(solid);
}

Surroundings surroundings_of(const FixContext& context, size_t body) {
  constexpr double reach = 0.2;  // m; further than any fixer grows a piece beyond the art
  const Body& own = context.world[body];
  const Bounds region = own.art->bounds().merged(collision_bounds(own));
  Surroundings surroundings{.base = (own.art->bounds().isEmpty() ? region : own.art->bounds()).min().y()};
  for (const size_t other :
       neighbours_of(context.world, body, padded(region, reach), context.rules[limit::kit_depth])) {
    std::ranges::copy(blocking_solids(context.world[other]), std::back_inserter(surroundings.neighbours));
  }
  return surroundings;
}

double plate_target(const FixContext& context) {
  return std::max(context.settings.plate_thickness, 1.5 * context.rules[limit::plate_thickness]);
}

double rod_target(const FixContext& context) {
  return std::max(context.settings.rod_thickness, 1.5 * context.rules[limit::rod_thickness]);
}

std::vector<Vec3> drawn_out(std::span<const Vec3> points, const Vec3& direction, const Interval& wanted,
                            double thickness, const Surroundings& surroundings) {
  const std::vector<Vec3> outline = convex_outline(points, direction);
  const Interval own = extent_along(points, direction);
  double below = wanted.empty() ? 0 : std::max(own.low - wanted.low, 0.0);
  double above = wanted.empty() ? 0 : std::max(wanted.high - own.high, 0.0);
  const double room_below = room_for(outline, -direction, -own.low, below + thickness, surroundings);
  const double room_above = room_for(outline, direction, own.high, above + thickness, surroundings);
  below = std::min(below, room_below);
  above = std::min(above, room_above);

  const auto lacking = [&] { return std::max(thickness - own.length() - below - above, 0.0); };
  const double level = std::cos(radians(45));
  const double share_below = direction.y() > level ? 1 : direction.y() < -level ? 0 : 0.5;
  below = std::min(below + share_below * lacking(), room_below);
  above = std::min(above + lacking(), room_above);
  below = std::min(below + lacking(), room_below);
  return prism(outline, direction, {own.low - below, own.high + above});
}

std::optional<Solid> capped_hull(std::span<const Vec3> points, const FixSettings& settings) {
  std::optional<Solid> hull = make_solid(points);
  if (!hull || hull->surface.points.size() <= settings.max_vertices) return hull;
  return simplified_outward(*hull, tightest_box(*hull), settings.max_vertices);
}

Changes replace_with(const FixContext& context, size_t body, const std::vector<size_t>& old,
                     const std::vector<Solid>& pieces) {
  const std::vector<Collider>& colliders = context.world[body].colliders;
  std::optional<size_t> model;
  if (!colliders.empty()) model = old.empty() ? 0 : old.front();
  // The first piece takes over the old node, with its name and properties, where it can.
  const bool reuse = !old.empty() && !pieces.empty() && !colliders[old.front()].is_island &&
                     colliders[old.front()].cooked.ok();
  Changes changes;
  for (const size_t collider : std::span(old).subspan(reuse ? 1 : 0))
    changes.push_back({Action::remove, body, collider});
  for (const Solid& piece : pieces) {
    changes.push_back(
        {reuse && &piece == pieces.data() ? Action::replace : Action::add, body, model, shape_of(piece)});
  }
  remove_swallowed(context, body, pieces, changes);
  return changes;
}

void remove_swallowed(const FixContext& context, size_t body, const std::vector<Solid>& pieces,
                      Changes& changes) {
  const std::vector<Collider>& colliders = context.world[body].colliders;
  const auto stays = [&](size_t i) {
    return colliders[i].solid() != nullptr && colliders[i].blocks() && !is_changed(changes, body, i);
  };
  const double slack = context.rules[limit::nesting_slack];
  for (size_t i = 0; i < colliders.size(); ++i) {
    const auto is_near = [&](const Solid& piece) {
      return piece.bounds.intersects(colliders[i].cooked.bounds);
    };
    if (!stays(i) || std::ranges::none_of(pieces, is_near)) continue;
    Solids around;
    for (size_t j = 0; j < colliders.size(); ++j) {
      if (j != i && stays(j) && colliders[j].shape.kind != ShapeKind::mesh)
        around.push_back(colliders[j].solid());
    }
    if (is_inside(*colliders[i].solid(), around, slack)) continue;  // `nested-collider` reports that.
    for (const Solid& piece : pieces) around.insert(around.begin(), &piece);
    if (is_inside(*colliders[i].solid(), around, slack)) changes.push_back({Action::remove, body, i});
  }
}

}  // namespace hullcheck
