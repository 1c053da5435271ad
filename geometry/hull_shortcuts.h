// Most colliders are already convex. Detecting that is far quicker than building a convex hull.
#pragma once

#include <optional>

#include "geometry/mesh.h"

namespace hullcheck {

// The box that the points form, if they form one. `noise` is how far rounding may have moved a point.
std::optional<Mesh> hull_if_box(std::span<const Vec3> points, double noise);

// The mesh itself, welded and ordered as convex_hull would give it, if it is small, closed and convex.
std::optional<Mesh> hull_if_convex(const Mesh& mesh, double noise);

}  // namespace hullcheck
