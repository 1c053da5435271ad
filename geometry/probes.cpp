#include "geometry/probes.h"

namespace hullcheck {

std::optional<SurfaceHit> first_front(const Art& art, const Vec3& from, const Vec3& direction,
                                      double length) {
  const std::vector<SurfaceHit> hits = art.surface().hits(from, direction, length);
  // Where parts touch, a back face and a front face coincide.
  for (const SurfaceHit& hit : hits) {
    if (hit.distance < hits.front().distance + 1e-4 && hit.normal.dot(direction) < 0) return hit;
  }
  return std::nullopt;
}

bool is_clear(const Art& art, const Vec3& from, const Vec3& direction, double length) {
  return art.surface().hits(from, direction, length).empty();
}

std::optional<double> floor_under(const Art& art, const Vec3& point) {
  if (is_clear(art, point, -up, infinity)) return art.bounds().min().y();
  const std::optional<SurfaceHit> hit = first_front(art, point, -up, infinity);
  return hit && hit->normal.y() > std::cos(radians(30)) ? std::optional(hit->point.y()) : std::nullopt;
}

std::optional<Interval> room_across(const Art& art, const Vec3& point, const Vec3& across, double most) {
  const std::optional<SurfaceHit> left = first_front(art, point, -across, most);
  const std::optional<SurfaceHit> right = left ? first_front(art, point, across, most) : std::nullopt;
  return left && right ? std::optional(Interval{-left->distance, right->distance}) : std::nullopt;
}

}  // namespace hullcheck
