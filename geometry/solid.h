// Convex solids: what a collider is once it has cooked.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/mesh.h"

namespace hullcheck {

struct Solid {
  Mesh surface;               // Its points are the corners.
  std::vector<Plane> planes;  // One for each flat side.
  Bounds bounds;
  double volume = 0;
  Vec3 centre = Vec3::Zero();  // The centre of mass.
};

// How many dimensions a set of points fills, allowing for the rounding of a file's floats.
enum class Spread { non_finite, point, line, plane, solid };
Spread spread_of(std::span<const Vec3> points);

// The hull of the points, if they enclose a volume. Points on a side or an edge are not corners.
std::optional<Solid> make_solid(std::span<const Vec3> points);

// The convex hull of a mesh's points. This is much quicker than make_solid if the mesh is already convex.
std::optional<Solid> solid_around(const Mesh& mesh);

// Far quicker than rebuilding the hull. The transform must not flatten the solid.
Solid transformed(Solid solid, const Transform& transform);

// Signed distance to the solid's surface. Inside, it is negative and exact. Outside, it is a lower bound.
double height_above(const Solid& solid, const Vec3& point);

inline bool contains(const Solid& solid, const Vec3& point, double slack = 0) {
  return std::ranges::all_of(solid.planes, [&](const Plane& plane) { return plane.height(point) <= slack; });
}

// The values of t for which origin + t * direction is inside all the planes.
Interval line_through(std::span<const Plane> planes, const Vec3& origin, const Vec3& direction);

// The convex hull of at most `corners` of the solid's corners, chosen from all round it. A solid with no more
// corners than that is returned unchanged.
Solid coarsened(const Solid& solid, size_t corners);

}  // namespace hullcheck
