// How far a wall or a road stands out along its length, as a car that scrapes along it would find.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck::runtime {

// A strip of a wall or a road. In its space X runs along it, Y across it, and Z out into the open.
struct Strip {
  Transform to_local = Transform::Identity();
  Bounds region;  // In its own space. Nothing outside it counts.
};

// For each of `columns` equal stretches of the strip, the greatest Z of the meshes; -infinity where they have
// nothing.
std::vector<double> relief_of(std::span<const Mesh* const> meshes, const Strip& strip, size_t columns);

}  // namespace hullcheck::runtime
