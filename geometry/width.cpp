// The least width lies between a face and a vertex, or between two edges (Houle and Toussaint, 1988). All
// such pairs are found by rotating a supporting plane about each edge, and tracking the opposite vertex.
#include "geometry/width.h"

#include "geometry/convex_hull.h"

namespace hullcheck {
namespace {

struct Spoke {
  uint32_t end;
  uint32_t left_face;
};
using Spokes = std::vector<std::vector<Spoke>>;  // The edges out of each vertex.

Spokes spokes_of(const Mesh& hull) {
  Spokes spokes(hull.points.size());
  for (uint32_t face = 0; face < hull.triangles.size(); ++face) {
    const Triangle& t = hull.triangles[face];
    for (int i = 0; i < 3; ++i) spokes[t[i]].push_back({t[(i + 1) % 3], face});
  }
  return spokes;
}

uint32_t lowest_vertex(const Mesh& hull, const Spokes& spokes, const Vec3& direction, uint32_t vertex) {
  for (uint32_t before = vertex + 1; before != vertex;) {
    before = vertex;
    for (const Spoke& spoke : spokes[before]) {
      if (direction.dot(hull.points[spoke.end]) < direction.dot(hull.points[vertex])) vertex = spoke.end;
    }
  }
  return vertex;
}

// Sweeps a direction from one face's normal to the next, about their shared edge, and updates `least`.
// `on_edge` is a point on that edge.
void roll_over_edge(const Mesh& hull, const Spokes& spokes, const Vec3& on_edge, const Vec3& from,
                    const Vec3& to, uint32_t opposite, Width& least) {
  for (double turned = 0; turned <= 1;) {
    const Vec3 direction = (from + turned * (to - from)).normalized();
    const double size = direction.dot(on_edge - hull.points[opposite]);
    // Check each new minimum against all the points, so that rounding in the walk cannot understate the
    // width.
    if (size < least.size * (1 - 1e-9) && direction.squaredNorm() > 0.5) {
      const double true_size = extent_along(hull.points, direction).length();
      if (true_size < least.size) least = {true_size, direction};
    }
    turned = infinity;
    const uint32_t current = opposite;
    for (const Spoke& spoke : spokes[current]) {
      const Vec3& here = hull.points[current];
      const Vec3& there = hull.points[spoke.end];
      if (to.dot(there) >= to.dot(here)) continue;
      const double rise = std::max(from.dot(there - here), 0.0);
      const double takes_over = rise > 0 ? rise / (rise + to.dot(here) - to.dot(there)) : 0;
      if (takes_over < turned) {
        turned = takes_over;
        opposite = spoke.end;
      }
    }
  }
}

}  // namespace

Width least_width(const Solid& solid) {
  const Mesh& hull = solid.surface;
  const Spokes spokes = spokes_of(hull);
  std::vector<Vec3> normals;
  normals.reserve(hull.triangles.size());
  for (const Triangle& t : hull.triangles) normals.push_back(area_vector(hull.corners(t)).normalized());

  Width least;
  uint32_t opposite = 0;
  for (uint32_t vertex = 0; vertex < spokes.size(); ++vertex) {
    for (const Spoke& spoke : spokes[vertex]) {
      const auto back = std::ranges::find(spokes[spoke.end], vertex, &Spoke::end);
      if (back == spokes[spoke.end].end()) continue;
      const Vec3& from = normals[spoke.left_face];
      opposite = lowest_vertex(hull, spokes, from, opposite);
      roll_over_edge(hull, spokes, hull.points[vertex], from, normals[back->left_face], opposite, least);
    }
  }
  return least;
}

Box thinnest_box(const Solid& solid) {
  const Vec3 thin = least_width(solid).direction;
  const std::vector<Vec3> outline = convex_outline(solid.surface.points, thin);
  Width across{.direction = thin.unitOrthogonal()};
  for (size_t i = 0; i < outline.size(); ++i) {
    const Vec3 direction = thin.cross(outline[(i + 1) % outline.size()] - outline[i]).normalized();
    const double size = extent_along(outline, direction).length();
    if (size > 0 && size < across.size) across = {size, direction};
  }
  return box_around(solid.surface.points, axes_from(thin, across.direction));
}

}  // namespace hullcheck
