// The meshes that editors build from a few numbers. Each is centred, and a round one stands along Y.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck::scenes {

// An outline turned about Y. Its points are each a radius and a height, from the bottom up.
Mesh lathed(const std::vector<std::pair<double, double>>& outline, int sides);

Mesh cylinder_mesh(double bottom_radius, double top_radius, double height, int sides);
Mesh capsule_mesh(double radius, double length,
                  int sides);  // The length is without its caps; 0 for a sphere.
Mesh rectangle_mesh(const Vec3& across, const Vec3& along);  // It faces `across` x `along`.

// With one point for each place, and without the triangles that then have no area.
Mesh welded(const Mesh& mesh);

}  // namespace hullcheck::scenes
