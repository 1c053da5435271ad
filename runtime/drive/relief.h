// The height profile of a wall or a road along its length, as a car that scrapes along it would feel it.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck::runtime {

// A strip of a wall or a road. In its local space, X runs along the strip, Y across it, and Z away from the
// surface.
struct Strip {
  Transform to_local = Transform::Identity();
  Bounds region;  // In local space. Geometry outside the region is ignored.
};

// The greatest Z of the meshes in each of `columns` equal stretches of the strip. An empty stretch gives
// -infinity.
std::vector<double> relief_of(std::span<const Mesh* const> meshes, const Strip& strip, size_t columns);

}  // namespace hullcheck::runtime
