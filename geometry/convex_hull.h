// Exact convex hulls, from CGAL.
#pragma once

#include <span>
#include <vector>

#include "geometry/mesh.h"

namespace hullcheck {

// The points must be finite and not coplanar: see spread_of. CGAL kills the process on a NaN.
Mesh convex_hull(std::span<const Vec3> points);

// The 2D convex hull of the points, projected along the unit vector `axis` onto the plane through the origin.
// The corners are in order.
std::vector<Vec3> convex_outline(std::span<const Vec3> points, const Vec3& axis);

}  // namespace hullcheck
