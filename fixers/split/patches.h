// Patches of the art's surface, and cutting them until each is nearly convex.
#pragma once

#include "fixers/split/waste.h"
#include "geometry/polyhedron.h"

namespace hullcheck::split {

struct Patch {
  std::vector<Polygon> polygons;
  Envelope envelope;
  double waste = 0;
};

Patch make_patch(std::vector<Polygon> polygons, const Waste& waste);

// The two patches that waste least together, of those that one plane can make.
std::optional<std::pair<Patch, Patch>> cut_in_two(const Patch& patch, const Waste& waste);

// Cuts the most wasteful patch, again and again, until none wastes more than `enough` or there are `most`.
std::vector<Patch> cut_finely(std::vector<Patch> patches, const Waste& waste, double enough, size_t most);

}  // namespace hullcheck::split
