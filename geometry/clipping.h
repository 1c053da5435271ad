// Clips a mesh to the inside or the outside of a convex region.
#pragma once

#include "geometry/polyhedron.h"

namespace hullcheck {

using Region = std::vector<Plane>;  // The points that are below all of these planes.

Mesh part_inside(const Mesh& mesh, const Region& region);
Mesh part_outside(const Mesh& mesh, const Region& region);

std::vector<Polygon> polygons_of(const Mesh& mesh);

}  // namespace hullcheck
