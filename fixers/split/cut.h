// A patch of the art's surface, and the best plane to cut it with.
#pragma once

#include "fixers/split/waste.h"
#include "geometry/polyhedron.h"

namespace hullcheck::split {

struct Patch {
  std::vector<Polygon> polygons;
  Envelope envelope;
  double waste = 0;
};
using Halves = std::array<Patch, 2>;

Patch make_patch(std::vector<Polygon> polygons, const Waste& waste);

// Either half may be empty.
Halves halves_of(const Patch& patch, const Plane& plane, const Waste& waste);

// The two patches that waste least together, of those that one plane can make.
std::optional<Halves> cut_in_two(const Patch& patch, const Waste& waste);

}  // namespace hullcheck::split
