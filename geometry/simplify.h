// Reduces the vertex count of meshes and solids.
#pragma once

#include "geometry/box.h"

namespace hullcheck {

// Simplifies towards a target of `triangles`, moving the surface by no more than `error` metres.
Mesh simplified(const Mesh& mesh, size_t triangles, double error);

// A solid with at most `corners` corners (8 or more) that contains `solid`. It begins as `start`, a box
// around `solid`, whose emptiest corners are then cut off along the planes of `solid`. Cuts shallower than
// `least_depth` metres are skipped, because they add vertices for no visible gain.
Solid simplified_outward(const Solid& solid, const Box& start, size_t corners, double least_depth = 0.004);

}  // namespace hullcheck
