// The primitive meshes that editors build. Each is centred on the origin, and a round mesh has its axis along
// Y.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck::scenes {

// Revolves an outline about Y. Each outline point is a radius and a height, listed from the bottom up.
Mesh lathed(const std::vector<std::pair<double, double>>& outline, int sides);

Mesh cylinder_mesh(double bottom_radius, double top_radius, double height, int sides);
// `length` excludes the caps, and is 0 for a sphere.
Mesh capsule_mesh(double radius, double length, int sides);
Mesh rectangle_mesh(const Vec3& across, const Vec3& along);  // Its normal is `across` x `along`.

// Merges identical points, and drops the triangles that collapse as a result.
Mesh welded(const Mesh& mesh);

}  // namespace hullcheck::scenes
