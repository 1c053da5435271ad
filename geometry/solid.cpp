#include "geometry/solid.h"

#include "geometry/convex_hull.h"
#include "geometry/hull_shortcuts.h"

namespace hullcheck {
namespace {

// How far rounding may have moved a point: files hold floats, and importers multiply them.
double rounding_noise(const Bounds& bounds) {
  constexpr double near_origin = 1e-5;  // m; a thinner collider is flat to every engine
  constexpr double per_metre = 2 * std::numeric_limits<float>::epsilon();
  return near_origin + per_metre * bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).maxCoeff();
}

template <class Distance>
Vec3 farthest(std::span<const Vec3> points, Distance distance) {
  Vec3 best = points.front();
  double most = -infinity;
  for (const Vec3& point : points) {
    if (const double value = distance(point); value > most) {
      most = value;
      best = point;
    }
  }
  return best;
}

// Largest sides first, so that a side's plane comes from its best-conditioned triangle.
std::vector<Plane> side_planes(const Mesh& hull, double noise) {
  constexpr size_t most_to_merge = 256;  // Merging is quadratic, and a hull with more sides is round.
  std::vector<std::pair<double, Triangle>> by_area;
  by_area.reserve(hull.triangles.size());
  for (const Triangle& t : hull.triangles) by_area.emplace_back(-area_vector(hull.corners(t)).norm(), t);
  std::sort(by_area.begin(), by_area.end());

  std::vector<Plane> planes;
  for (const auto& [minus_area, triangle] : by_area) {
    const Corners c = hull.corners(triangle);
    if (-minus_area < noise * noise / 4) break;
    const Vec3 normal = area_vector(c) / -minus_area;
    const auto holds_triangle = [&](const Plane& plane) {
      return plane.height(c[0]) > -noise && plane.height(c[1]) > -noise && plane.height(c[2]) > -noise &&
             plane.normal.dot(normal) > 0;
    };
    if (planes.size() < most_to_merge && std::ranges::any_of(planes, holds_triangle)) continue;
    planes.push_back({normal, normal.dot(c[0])});
  }
  return planes;
}

Solid solid_from_hull(Mesh hull, double noise) {
  Solid solid{.planes = side_planes(hull, noise), .bounds = bounds_of(hull.points)};
  const Vec3 apex = hull.points.front();
  Vec3 moment = Vec3::Zero();
  for (const Triangle& triangle : hull.triangles) {
    const Corners c = hull.corners(triangle);
    const double volume = area_vector(c).dot(c[0] - apex) / 3;
    solid.volume += volume;
    moment += volume * (c[0] + c[1] + c[2] - 3 * apex) / 4;
  }
  solid.centre = apex + moment / solid.volume;
  solid.surface = std::move(hull);
  return solid;
}

// The hull's true corners: the points that stick out beyond their neighbours by more than `noise`. An exact
// hull also keeps every point that rounding has nudged out of a face or an edge.
std::vector<Vec3> clear_corners(const Mesh& hull, double noise) {
  std::vector<Vec3> outward(hull.points.size(), Vec3::Zero());
  for (const Triangle& triangle : hull.triangles) {
    const Corners c = hull.corners(triangle);
    const Vec3 normal = area_vector(c).normalized();
    for (int i = 0; i < 3; ++i) {
      const double cosine = (c[(i + 1) % 3] - c[i]).normalized().dot((c[(i + 2) % 3] - c[i]).normalized());
      outward[triangle[i]] += std::acos(std::clamp(cosine, -1.0, 1.0)) * normal;
    }
  }
  std::vector<bool> clear(hull.points.size(), true);
  for (const Triangle& triangle : hull.triangles) {
    for (int i = 0; i < 3; ++i) {
      const uint32_t point = triangle[i];
      const double lead =
          outward[point].normalized().dot(hull.points[point] - hull.points[triangle[(i + 1) % 3]]);
      if (lead < noise) clear[point] = false;
    }
  }
  std::vector<Vec3> corners;
  for (size_t i = 0; i < hull.points.size(); ++i) {
    if (clear[i]) corners.push_back(hull.points[i]);
  }
  return corners;
}

// Starts from the true corners, and adds points until the hull contains all the others, to within the noise.
std::optional<Solid> without_false_corners(const Mesh& hull, double noise) {
  constexpr size_t most_corners = 256;  // Past this the hull is dense either way.
  constexpr int most_rounds = 4;
  std::vector<Vec3> corners = clear_corners(hull, noise);
  if (corners.size() == hull.points.size() || spread_of(corners) != Spread::solid) return std::nullopt;
  for (int round = 0; round < most_rounds && corners.size() <= most_corners; ++round) {
    Solid solid = solid_from_hull(convex_hull(corners), noise);
    const size_t before = corners.size();
    for (const Plane& plane : solid.planes) {
      const Vec3 outermost = farthest(hull.points, [&](const Vec3& point) { return plane.height(point); });
      if (plane.height(outermost) > 2 * noise) corners.push_back(outermost);
    }
    if (corners.size() == before) return solid;
  }
  return std::nullopt;
}

}  // namespace

Spread spread_of(std::span<const Vec3> points) {
  if (!all_finite(points)) return Spread::non_finite;
  if (points.empty()) return Spread::point;
  const double noise = rounding_noise(bounds_of(points));
  const Vec3 a = farthest(points, [&](const Vec3& p) { return (p - points.front()).squaredNorm(); });
  const Vec3 b = farthest(points, [&](const Vec3& p) { return (p - a).squaredNorm(); });
  if ((b - a).norm() <= 2 * noise) return Spread::point;
  const Vec3 along = (b - a).normalized();
  const Vec3 c = farthest(points, [&](const Vec3& p) { return along.cross(p - a).squaredNorm(); });
  if (along.cross(c - a).norm() <= 2 * noise) return Spread::line;
  const Vec3 normal = along.cross(c - a).normalized();
  return extent_along(points, normal).length() <= 4 * noise ? Spread::plane : Spread::solid;
}

std::optional<Solid> make_solid(std::span<const Vec3> points) {
  if (spread_of(points) != Spread::solid) return std::nullopt;
  const double noise = rounding_noise(bounds_of(points));
  if (std::optional<Mesh> box = hull_if_box(points, noise)) return solid_from_hull(std::move(*box), noise);
  Mesh hull = convex_hull(points);
  if (auto tidy = without_false_corners(hull, noise)) return tidy;
  return solid_from_hull(std::move(hull), noise);
}

std::optional<Solid> solid_around(const Mesh& mesh) {
  constexpr size_t box_triangles = 12;  // make_solid has a quicker path for boxes.
  if (mesh.triangles.size() > box_triangles && spread_of(mesh.points) == Spread::solid) {
    const double noise = rounding_noise(bounds_of(mesh.points));
    std::optional<Mesh> hull = hull_if_convex(mesh, noise);
    if (hull && clear_corners(*hull, noise).size() == hull->points.size())
      return solid_from_hull(std::move(*hull), noise);
  }
  return make_solid(mesh.points);
}

double height_above(const Solid& solid, const Vec3& point) {
  double height = -infinity;
  for (const Plane& plane : solid.planes) height = std::max(height, plane.height(point));
  return height;
}

Interval line_through(std::span<const Plane> planes, const Vec3& origin, const Vec3& direction) {
  Interval inside{-infinity, infinity};
  for (const Plane& plane : planes) {
    const double rate = plane.normal.dot(direction);
    const double height = plane.height(origin);
    if (rate > 0) {
      inside.high = std::min(inside.high, -height / rate);
    } else if (rate < 0) {
      inside.low = std::max(inside.low, -height / rate);
    } else if (height > 0) {
      return {};
    }
  }
  return inside;
}

Solid transformed(Solid solid, const Transform& transform) {
  const Mat3 for_normals = transform.linear().inverse().transpose();
  for (Plane& plane : solid.planes) {
    const Vec3 on_it = transform * Vec3(plane.offset * plane.normal);
    plane.normal = (for_normals * plane.normal).normalized();
    plane.offset = plane.normal.dot(on_it);
  }
  solid.surface = transformed(std::move(solid.surface), transform);
  solid.bounds = bounds_of(solid.surface.points);
  solid.volume *= std::abs(transform.linear().determinant());
  solid.centre = transform * solid.centre;
  return solid;
}

Solid coarsened(const Solid& solid, size_t corners) {
  const std::vector<Vec3>& points = solid.surface.points;
  if (points.size() <= corners) return solid;
  std::vector<Vec3> chosen;
  for (size_t i = 0; i < corners; ++i) {
    // A Fibonacci spiral of directions.
    const double y = 1 - (2.0 * i + 1) / corners;
    const double angle = 2 * std::numbers::pi * std::numbers::phi * i;
    const double ring = std::sqrt(1 - y * y);
    const Vec3 direction(ring * std::cos(angle), y, ring * std::sin(angle));
    chosen.push_back(farthest(points, [&](const Vec3& point) { return direction.dot(point); }));
  }
  return make_solid(chosen).value_or(solid);
}

}  // namespace hullcheck
