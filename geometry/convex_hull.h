// Exact convex hulls, from CGAL.
#pragma once

#include <span>
#include <vector>

#include "geometry/mesh.h"

namespace hullcheck {

// The points must be finite and not coplanar: see spread_of. CGAL kills the process on a NaN.
Mesh convex_hull(std::span<const Vec3> points);

// The corners of the points' shadow along the unit vector `axis`, in order, in the plane through the origin.
std::vector<Vec3> convex_outline(std::span<const Vec3> points, const Vec3& axis);

}  // namespace hullcheck
