// Convex polyhedra as lists of faces, for cutting with planes.
#pragma once

#include <vector>

#include "geometry/box.h"
#include "geometry/solid.h"

namespace hullcheck {

using Polygon = std::vector<Vec3>;        // Convex; anticlockwise from the front.
using Polyhedron = std::vector<Polygon>;  // Empty when nothing is left.

Polyhedron polyhedron_of(const Box& box);
Polyhedron polyhedron_of(const Solid& solid);

// The part that is under the plane.
Polygon clipped(const Polygon& polygon, const Plane& plane);
Polyhedron clipped(Polyhedron polyhedron, const Plane& plane);

// The part of a polygon or a polyhedron that is within the bounds.
template <class Clippable>
Clippable clipped_to(Clippable shape, const Bounds& bounds) {
  for (int axis = 0; axis < 3; ++axis) {
    shape = clipped(std::move(shape), Plane{Vec3::Unit(axis), bounds.max()[axis]});
    shape = clipped(std::move(shape), Plane{-Vec3::Unit(axis), -bounds.min()[axis]});
  }
  return shape;
}

double volume_of(const Polyhedron& polyhedron);
std::vector<Vec3> corners_of(const Polyhedron& polyhedron);

}  // namespace hullcheck
