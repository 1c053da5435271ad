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
  Vec3 centre = Vec3::Zero();  // Of mass.
};

// How many dimensions a set of points fills, allowing for the rounding of a file's floats.
enum class Spread { non_finite, point, line, plane, solid };
Spread spread_of(std::span<const Vec3> points);

// The hull of the points, if they enclose a volume. Points on a side or an edge are not corners.
std::optional<Solid> make_solid(std::span<const Vec3> points);

// The same, of a mesh's points. It is much quicker where the mesh is already convex.
std::optional<Solid> solid_around(const Mesh& mesh);

// Far quicker than making it again. The transform must not flatten it.
Solid transformed(Solid solid, const Transform& transform);

// Negative inside, where it is minus the distance to the surface. Outside, at most that distance.
double height_above(const Solid& solid, const Vec3& point);

inline bool contains(const Solid& solid, const Vec3& point, double slack = 0) {
  return std::ranges::all_of(solid.planes, [&](const Plane& plane) { return plane.height(point) <= slack; });
}

// The values of t for which origin + t * direction is inside all the planes.
Interval line_through(std::span<const Plane> planes, const Vec3& origin, const Vec3& direction);

// The solid itself, or for a dense one the hull of at most `corners` of its corners, spread all round it.
Solid coarsened(const Solid& solid, size_t corners);

}  // namespace hullcheck
