#include "geometry/polyhedron.h"

#include <utility>

namespace hullcheck {
namespace {

constexpr double on_plane = 1e-11;  // m; the rounding of doubles
// A plane that cuts less deeply than this is really one of the polyhedron's faces, shifted by float rounding.
// Their intersection cannot be computed accurately, so the cut is skipped.
constexpr double shallowest_cut = 1e-6;  // m

std::vector<Vec3> distinct(std::span<const Vec3> points) {
  const std::vector<uint32_t> weld = weld_map(points, shallowest_cut / 10);
  std::vector<Vec3> kept;
  for (uint32_t i = 0; i < points.size(); ++i) {
    if (weld[i] == i) kept.push_back(points[i]);
  }
  return kept;
}

struct RimEdge {
  Vec3 from;
  Vec3 to;
};

// Adds the faces that close a cut, by following its edges end to end. Sorting the corners by angle would
// fail: float rounding folds a face slightly, and a plane that grazes it leaves a concave rim or several
// loops.
void add_caps(std::vector<RimEdge> rim, Polyhedron& polyhedron) {
  Polygon loop;
  for (auto next = rim.begin(); !rim.empty();) {
    const RimEdge edge = *next;
    *next = rim.back();
    rim.pop_back();
    loop.push_back(edge.from);
    const auto gap_to = [&](const Vec3& point) { return (point - edge.to).squaredNorm(); };
    next = std::ranges::min_element(rim, {}, [&](const RimEdge& other) { return gap_to(other.from); });
    if (rim.empty() || gap_to(loop.front()) <= gap_to(next->from))
      polyhedron.push_back(std::exchange(loop, {}));
  }
}

}  // namespace

Polyhedron polyhedron_of(const Box& box) {
  const Mesh mesh = box_mesh(box);
  Polyhedron faces;
  for (size_t i = 0; i < mesh.triangles.size(); i += 2) {
    const Corners c = mesh.corners(mesh.triangles[i]);
    faces.push_back({c[0], c[1], c[2], mesh.points[mesh.triangles[i + 1][2]]});
  }
  return faces;
}

Polyhedron polyhedron_of(const Solid& solid) {
  Polyhedron faces;
  for (const Triangle& triangle : solid.surface.triangles) {
    const Corners c = solid.surface.corners(triangle);
    faces.emplace_back(c.begin(), c.end());
  }
  return faces;
}

Polygon clipped(const Polygon& polygon, const Plane& plane) {
  Polygon kept;
  kept.reserve(polygon.size() + 1);
  for (size_t i = 0; i < polygon.size(); ++i) {
    const Vec3& a = polygon[i];
    const Vec3& b = polygon[(i + 1) % polygon.size()];
    const double height_a = plane.height(a);
    const double height_b = plane.height(b);
    if (height_a <= on_plane) kept.push_back(a);
    if (std::min(height_a, height_b) < -on_plane && std::max(height_a, height_b) > on_plane) {
      kept.emplace_back(a + (b - a) * (height_a / (height_a - height_b)));
    }
  }
  return kept;
}

Polyhedron clipped(Polyhedron polyhedron, const Plane& plane) {
  const auto heights_of = [&](const Polygon& face) {
    const Interval extent = extent_along(face, plane.normal);
    return Interval{extent.low - plane.offset, extent.high - plane.offset};
  };
  if (std::ranges::none_of(polyhedron,
                           [&](const Polygon& face) { return heights_of(face).high > shallowest_cut; })) {
    return polyhedron;
  }
  std::vector<RimEdge> rim;
  for (Polygon& face : polyhedron) {
    const Interval heights = heights_of(face);
    if (heights.high < -on_plane) continue;
    face = heights.low < -on_plane ? clipped(face, plane) : Polygon{};
    for (size_t i = 0; i < face.size(); ++i) {
      const RimEdge edge{face[(i + 1) % face.size()], face[i]};  // The cap runs along it the other way.
      if (plane.height(edge.from) >= -on_plane && plane.height(edge.to) >= -on_plane) rim.push_back(edge);
    }
  }
  add_caps(std::move(rim), polyhedron);
  std::erase_if(polyhedron, [](const Polygon& face) { return face.size() < 3; });
  return polyhedron;
}

double volume_of(const Polyhedron& polyhedron) {
  double volume = 0;
  for (const Polygon& face : polyhedron) {
    for (size_t i = 2; i < face.size(); ++i) {
      volume += area_vector({face[0], face[i - 1], face[i]}).dot(face[0] - polyhedron[0][0]) / 3;
    }
  }
  return volume;
}

std::vector<Vec3> corners_of(const Polyhedron& polyhedron) {
  std::vector<Vec3> all;
  for (const Polygon& face : polyhedron) all.insert(all.end(), face.begin(), face.end());
  return distinct(all);
}

}  // namespace hullcheck
