#include "geometry/primitive_fit.h"

namespace hullcheck {

Round fit_capsule(std::span<const Vec3> points) {
  // A pair can beat the best so far only if their distances from the middle add up to more.
  const Vec3 middle = bounds_of(points).center();
  std::vector<std::pair<double, Vec3>> outermost;
  for (const Vec3& point : points) outermost.emplace_back((point - middle).norm(), point);
  std::ranges::stable_sort(outermost, std::greater{}, &std::pair<double, Vec3>::first);
  constexpr size_t most_tried = 1024;  // A cap is needed: on a dense sphere, all points are equally far out.
  Vec3 a = points.front();
  Vec3 b = a;
  double span = 0;
  for (size_t i = 0; i < std::min(most_tried, outermost.size()); ++i) {
    for (size_t j = i + 1; j < outermost.size() && outermost[i].first + outermost[j].first > span; ++j) {
      if (const double distance = (outermost[i].second - outermost[j].second).norm(); distance > span) {
        span = distance;
        a = outermost[i].second;
        b = outermost[j].second;
      }
    }
  }

  const Vec3 axis = (b - a).normalized();
  double radius = 0;
  for (const Vec3& point : points) radius = std::max(radius, axis.cross(point - a).norm());
  const Vec3 half = axis * std::max(span / 2 - radius, 0.0);
  return {(a + b) / 2 - half, (a + b) / 2 + half, radius, radius};
}

double sphere_error(std::span<const Vec3> points) {
  const Bounds bounds = bounds_of(points);
  Interval radii;
  for (const Vec3& point : points) radii.extend((point - bounds.center()).norm());
  return std::max(1 - bounds.sizes().minCoeff() / bounds.sizes().maxCoeff(), 1 - radii.low / radii.high);
}

double capsule_error(const Round& capsule, std::span<const Vec3> points) {
  const Vec3 line = capsule.top - capsule.bottom;
  double error = 0;
  for (const Vec3& point : points) {
    const double along =
        line.norm() > 0 ? std::clamp(line.dot(point - capsule.bottom) / line.squaredNorm(), 0.0, 1.0) : 0;
    error =
        std::max(error, std::abs((point - capsule.bottom - along * line).norm() / capsule.top_radius - 1));
  }
  // Both rims of a cylinder lie on one sphere, so the capsule is also measured against the points' convex
  // hull. That error is scaled down, because a coarse capsule's facets lie further inside than its vertices.
  constexpr double facet_allowance = 0.6;
  const std::optional<Solid> hull = make_solid(points);
  for (const Vec3& point : round_shape(ShapeKind::capsule, capsule).mesh.points) {
    if (hull) error = std::max(error, facet_allowance * height_above(*hull, point) / capsule.top_radius);
  }
  return error;
}

std::optional<Round> fit_round(ShapeKind kind, std::span<const Vec3> points) {
  if (kind == ShapeKind::sphere && sphere_error(points) <= most_sphere_error) {
    const Bounds bounds = bounds_of(points);
    const double radius = bounds.sizes().maxCoeff() / 2;
    return Round{bounds.center(), bounds.center(), radius, radius};
  }
  if (kind == ShapeKind::capsule) {
    const Round capsule = fit_capsule(points);
    if (capsule_error(capsule, points) <= most_capsule_error) return capsule;
  }
  return std::nullopt;
}

}  // namespace hullcheck
