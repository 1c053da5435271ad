#include "geometry/clipping.h"

namespace hullcheck {
namespace {

// Drops slivers, which clipping leaves where art only touches a plane.
void add_polygon(Mesh& mesh, const Polygon& polygon) {
  constexpr double least_area = 1e-9;  // m²
  for (size_t i = 2; i < polygon.size(); ++i) {
    const Corners corners{polygon[0], polygon[i - 1], polygon[i]};
    if (area_vector(corners).norm() > least_area)
      append(mesh, {{corners.begin(), corners.end()}, {{0, 1, 2}}});
  }
}

Polygon inside_of(Polygon polygon, const Region& region) {
  for (const Plane& plane : region) {
    if (!polygon.empty()) polygon = clipped(polygon, plane);
  }
  return polygon;
}

}  // namespace

std::vector<Polygon> polygons_of(const Mesh& mesh) {
  std::vector<Polygon> polygons;
  polygons.reserve(mesh.triangles.size());
  for (const Triangle& triangle : mesh.triangles) {
    const Corners corners = mesh.corners(triangle);
    polygons.emplace_back(corners.begin(), corners.end());
  }
  return polygons;
}

Mesh part_inside(const Mesh& mesh, const Region& region) {
  Mesh inside;
  for (Polygon& polygon : polygons_of(mesh)) add_polygon(inside, inside_of(std::move(polygon), region));
  return inside;
}

Mesh part_outside(const Mesh& mesh, const Region& region) {
  Mesh outside;
  for (Polygon& polygon : polygons_of(mesh)) {
    if (inside_of(polygon, region).empty()) {
      add_polygon(outside, polygon);
      continue;
    }
    for (const Plane& plane : region) {
      const bool crosses =
          std::ranges::any_of(polygon, [&](const Vec3& point) { return plane.height(point) > 0; });
      if (!crosses) continue;
      add_polygon(outside, clipped(polygon, plane.flipped()));
      polygon = clipped(polygon, plane);
    }
  }
  return outside;
}

}  // namespace hullcheck
