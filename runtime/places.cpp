#include "runtime/places.h"

#include <fmt/format.h>

#include "geometry/probes.h"
#include "geometry/units.h"

namespace hullcheck::runtime {
namespace {

template <class Measure>
std::string collider_with_least(const Body& body, Measure measure) {
  const Collider* best = nullptr;
  double least = infinity;
  for (const Collider& collider : body.colliders) {
    if (!collider.blocks() || !collider.cooked.ok()) continue;
    if (const double value = measure(collider); value < least) {
      least = value;
      best = &collider;
    }
  }
  return best != nullptr ? best->name : "";
}

}  // namespace

std::string side_facing(const Vec3& direction) {
  constexpr std::array<std::array<const char*, 2>, 3> names{
      {{"the left side", "the right side"}, {"the underside", "the top"}, {"the back", "the front"}}};
  Eigen::Index axis = 0;
  direction.cwiseAbs().maxCoeff(&axis);
  return names.at(axis)[direction[axis] > 0 ? 1 : 0];
}

std::string surface_at(const Art& art, const Vec3& point) {
  constexpr double near = 0.1;                // m
  constexpr Interval seat_height{0.3, 0.65};  // m
  constexpr double deepest_seat = 1.2;        // m; anything deeper is a bed or a platform
  constexpr double narrowest_floor = 2;       // m
  const Bounds& bounds = art.bounds();
  const double height = point.y() - bounds.min().y();
  const bool is_covered = !is_clear(art, point + 0.01 * up, up, infinity);
  if (!is_covered && bounds.max().y() - point.y() < near) return "the top";
  const double breadth = std::min(bounds.sizes().x(), bounds.sizes().z());
  if (height < 2 * near)
    return breadth > narrowest_floor ? "the floor" : is_covered ? "the bottom shelf" : "the bottom";
  if (!is_covered && height > seat_height.low && height < seat_height.high && breadth < deepest_seat)
    return "the seat";
  return fmt::format("the {} {} up", is_covered ? "shelf" : "surface", format_length(height));
}

std::string spot_on(const Art& art, const SurfaceSample& spot) {
  if (spot.normal.y() > 0.9) return surface_at(art, spot.point);
  return fmt::format("{} ({} up)", side_facing(spot.normal),
                     format_length(std::max(spot.point.y() - art.bounds().min().y(), 0.0)));
}

std::string format_point(const Vec3& point) {
  const Vec3 rounded = (point * 100).array().round() / 100 + 0.0;  // Adding 0 avoids "-0.00".
  return fmt::format("({:.2f}, {:.2f}, {:.2f})", rounded.x(), rounded.y(), rounded.z());
}

std::string collider_at(const Body& body, const Vec3& point) {
  return collider_with_least(body, [&](const Collider& collider) {
    const double from_bounds = collider.cooked.bounds.exteriorDistance(point);
    if (collider.solid() == nullptr) return from_bounds;
    const double height = height_above(*collider.solid(), point);
    return height < 0 ? height : std::max(height, from_bounds);
  });
}

std::string thinnest_collider(const Body& body) {
  return collider_with_least(
      body, [](const Collider& collider) { return thickness_of(collider.shape, collider.cooked); });
}

}  // namespace hullcheck::runtime
