// Triangle meshes, which may be open, self-intersecting or in many pieces.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vectors.h"

namespace hullcheck {

using Triangle = std::array<uint32_t, 3>;  // Anticlockwise, seen from the front.
using Corners = std::array<Vec3, 3>;

struct Mesh {
  std::vector<Vec3> points;
  std::vector<Triangle> triangles;

  Corners corners(const Triangle& t) const { return {points[t[0]], points[t[1]], points[t[2]]}; }
  bool operator==(const Mesh&) const = default;
};

// The triangle's normal, scaled by its area.
inline Vec3 area_vector(const Corners& c) { return (c[1] - c[0]).cross(c[2] - c[0]) / 2; }

double surface_area(const Mesh& mesh);
double enclosed_volume(const Mesh& mesh);  // Meaningful for closed meshes; negative if inside out.
bool all_finite(std::span<const Vec3> points);

// A mirroring transform also flips the winding, so that front faces stay front faces.
Mesh transformed(Mesh mesh, const Transform& transform);
void append(Mesh& mesh, const Mesh& more);

using TriangleList = std::vector<uint32_t>;  // Indices into a mesh's triangles.
TriangleList every_triangle(const Mesh& mesh);

// The chosen triangles, with only the points that they use.
Mesh submesh(const Mesh& mesh, std::span<const uint32_t> triangles);

// For each point, the index of the point that it is welded to. Points within `tolerance` are welded.
std::vector<uint32_t> weld_map(std::span<const Vec3> points, double tolerance);

struct SurfaceSample {
  Vec3 point;
  Vec3 normal;
};

// `count` points spread evenly by area. Moving or rotating the mesh does not change which are chosen.
std::vector<SurfaceSample> sample_by_area(const Mesh& mesh, size_t count);

// Visits sample points on the triangle, edges included, no further apart than `spacing`. The cost is
// proportional to the area, so slivers are cheap.
template <class Visit>
void sample_triangle(const Corners& c, double spacing, Visit visit) {
  const std::array<double, 3> opposite{(c[1] - c[2]).norm(), (c[2] - c[0]).norm(), (c[0] - c[1]).norm()};
  const auto [shortest, longest] = std::minmax_element(opposite.begin(), opposite.end());
  const auto apex = shortest - opposite.begin();
  const Vec3 side = c[(apex + 1) % 3] - c[apex];
  const Vec3 base = c[(apex + 2) % 3] - c[(apex + 1) % 3];
  const int rows = 1 + static_cast<int>(*longest / spacing);
  visit(c[apex]);
  for (int row = 1; row <= rows; ++row) {
    const double part = static_cast<double>(row) / rows;
    const int steps = 1 + static_cast<int>(*shortest * part / spacing);
    const Vec3 step = base * (part / steps);
    Vec3 point = c[apex] + side * part;
    for (int i = 0; i <= steps; ++i, point += step) visit(point);
  }
}

}  // namespace hullcheck
