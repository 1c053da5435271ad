// The parts of a mesh that lie within a convex region, and beyond it.
#pragma once

#include "geometry/polyhedron.h"

namespace hullcheck {

using Region = std::vector<Plane>;  // What lies under all of them.

Mesh part_inside(const Mesh& mesh, const Region& region);
Mesh part_outside(const Mesh& mesh, const Region& region);

std::vector<Polygon> polygons_of(const Mesh& mesh);

}  // namespace hullcheck
