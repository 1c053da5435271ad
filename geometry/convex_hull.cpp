#include "geometry/convex_hull.h"

#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Surface_mesh.h>
#include <CGAL/convex_hull_2.h>
#include <CGAL/convex_hull_3.h>

namespace hullcheck {

using ExactKernel = CGAL::Exact_predicates_inexact_constructions_kernel;

Mesh convex_hull(std::span<const Vec3> points) {
  std::vector<ExactKernel::Point_3> input;
  input.reserve(points.size());
  for (const Vec3& point : points) input.emplace_back(point.x(), point.y(), point.z());
  // glTF repeats many points, and CGAL would need slow exact arithmetic to compare them.
  std::sort(input.begin(), input.end());
  input.erase(std::unique(input.begin(), input.end()), input.end());
  // The overload that fills plain vectors builds its planes inexactly, and crashes on nearly coplanar points.
  CGAL::Surface_mesh<ExactKernel::Point_3> surface;
  CGAL::convex_hull_3(input.begin(), input.end(), surface);

  // CGAL's order depends on memory addresses. Sorting makes every result based on a hull deterministic.
  std::vector<ExactKernel::Point_3> sorted;
  for (const auto vertex : surface.vertices()) sorted.push_back(surface.point(vertex));
  std::sort(sorted.begin(), sorted.end());
  const auto rank = [&](auto halfedge) {
    const auto& corner = surface.point(surface.target(halfedge));
    return static_cast<uint32_t>(std::lower_bound(sorted.begin(), sorted.end(), corner) - sorted.begin());
  };
  Mesh hull;
  for (const auto& corner : sorted) hull.points.emplace_back(corner.x(), corner.y(), corner.z());
  for (const auto face : surface.faces()) {
    const auto edge = surface.halfedge(face);
    Triangle triangle{rank(surface.prev(edge)), rank(edge), rank(surface.next(edge))};
    std::rotate(triangle.begin(), std::min_element(triangle.begin(), triangle.end()), triangle.end());
    hull.triangles.push_back(triangle);
  }
  std::sort(hull.triangles.begin(), hull.triangles.end());
  return hull;
}

std::vector<Vec3> convex_outline(std::span<const Vec3> points, const Vec3& axis) {
  const Vec3 u = axis.unitOrthogonal();
  const Vec3 v = axis.cross(u);
  std::vector<ExactKernel::Point_2> shadow;
  shadow.reserve(points.size());
  for (const Vec3& point : points) shadow.emplace_back(u.dot(point), v.dot(point));
  std::vector<ExactKernel::Point_2> corners;
  CGAL::convex_hull_2(shadow.begin(), shadow.end(), std::back_inserter(corners));
  std::vector<Vec3> outline;
  outline.reserve(corners.size());
  for (const auto& corner : corners) outline.emplace_back(corner.x() * u + corner.y() * v);
  return outline;
}

}  // namespace hullcheck
