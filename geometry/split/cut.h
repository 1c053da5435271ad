// A patch of the art's surface, and the best plane to cut it with.
#pragma once

#include "geometry/polyhedron.h"
#include "geometry/split/blocked_space.h"

namespace hullcheck::split {

struct Patch {
  std::vector<Polygon> polygons;
  KDop envelope;
  double waste = 0;
};
using Halves = std::array<Patch, 2>;

Vec3 polygon_area(const Polygon& polygon);  // The vector points out of the front face.

Patch make_patch(std::vector<Polygon> polygons, const BlockedSpace& waste);
Patch with_its_image(Patch patch, const Mirror& mirror, const BlockedSpace& waste);

// Either half may be empty.
Halves halves_of(const Patch& patch, const Plane& plane, const BlockedSpace& waste);

// Cuts the patch with the plane that leaves the least total waste.
std::optional<Halves> cut_in_two(const Patch& patch, const BlockedSpace& waste);

}  // namespace hullcheck::split
