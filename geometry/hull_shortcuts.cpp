#include "geometry/hull_shortcuts.h"

#include "geometry/box.h"

namespace hullcheck {
namespace {

Mesh welded_and_sorted(const Mesh& mesh) {
  const auto comes_before = [](const Vec3& a, const Vec3& b) {
    return std::tie(a.x(), a.y(), a.z()) < std::tie(b.x(), b.y(), b.z());
  };
  Mesh sorted = mesh;
  std::ranges::sort(sorted.points, comes_before);
  sorted.points.erase(std::unique(sorted.points.begin(), sorted.points.end()), sorted.points.end());
  for (Triangle& triangle : sorted.triangles) {
    for (uint32_t& index : triangle)
      index =
          std::ranges::lower_bound(sorted.points, mesh.points[index], comes_before) - sorted.points.begin();
    std::rotate(triangle.begin(), std::ranges::min_element(triangle), triangle.end());
  }
  std::ranges::sort(sorted.triangles);
  return sorted;
}

// Checks Euler's formula, and that each edge is used once in each direction.
bool is_one_closed_shell(const Mesh& mesh) {
  if (mesh.triangles.size() + 4 != 2 * mesh.points.size()) return false;
  std::vector<uint64_t> forwards;
  std::vector<uint64_t> backwards;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      forwards.push_back(uint64_t{triangle[i]} << 32U | triangle[(i + 1) % 3]);
      backwards.push_back(uint64_t{triangle[(i + 1) % 3]} << 32U | triangle[i]);
    }
  }
  std::ranges::sort(forwards);
  std::ranges::sort(backwards);
  return forwards == backwards && std::ranges::adjacent_find(forwards) == forwards.end();
}

}  // namespace

// A box's coplanar corners send an exact hull down its slowest path.
std::optional<Mesh> hull_if_box(std::span<const Vec3> points, double noise) {
  constexpr size_t most_points = 36;  // A box with no vertex shared.
  if (points.size() > most_points) return std::nullopt;
  std::vector<Vec3> corners;
  for (const Vec3& point : points) {
    if (std::ranges::count(corners, point) == 0) corners.push_back(point);
  }
  if (corners.size() != 8) return std::nullopt;
  // The nearest corner gives one edge. The nearest corner at a right angle to that edge gives another.
  const Vec3 origin = corners[0];
  std::ranges::stable_sort(corners, {}, [&](const Vec3& corner) { return (corner - origin).squaredNorm(); });
  const Vec3 edge = (corners[1] - origin).normalized();
  const auto square = std::find_if(corners.begin() + 2, corners.end(), [&](const Vec3& corner) {
    return std::abs(edge.dot((corner - origin).normalized())) < 1e-3;
  });
  if (square == corners.end()) return std::nullopt;
  Mesh box = box_mesh(box_around(corners, axes_from(*square - origin, edge)));
  for (Vec3& ideal : box.points) {
    const auto actual =
        std::ranges::find_if(corners, [&](const Vec3& corner) { return (corner - ideal).norm() < noise; });
    if (actual == corners.end()) return std::nullopt;
    ideal = *actual;
  }
  return box;
}

std::optional<Mesh> hull_if_convex(const Mesh& mesh, double noise) {
  constexpr size_t most_triangles = 512;  // Every point is tried against every face.
  if (mesh.triangles.size() > most_triangles || mesh.points.size() > 3 * most_triangles) return std::nullopt;
  Mesh hull = welded_and_sorted(mesh);
  const auto bounds_every_point = [&](const Triangle& triangle) {
    const Corners c = hull.corners(triangle);
    const Vec3 area = area_vector(c);
    return area.norm() > noise * noise &&
           extent_along(hull.points, area.normalized()).high < area.normalized().dot(c[0]) + noise;
  };
  if (!is_one_closed_shell(hull) || !std::ranges::all_of(hull.triangles, bounds_every_point))
    return std::nullopt;
  return hull;
}

}  // namespace hullcheck
