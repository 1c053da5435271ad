// Fewer vertices for meshes and for solids.
#pragma once

#include "geometry/box.h"

namespace hullcheck {

// Towards `triangles` triangles, moving the surface by no more than `error` metres.
Mesh simplified(const Mesh& mesh, size_t triangles, double error);

// A solid of at most `corners` corners (8 or more) that holds all of `solid`: `start`, a box around it,
// with its emptiest corners cut off along the solid's own sides. A cut shallower than `least_depth`
// metres adds vertices that nobody would miss, and is not made.
Solid simplified_outward(const Solid& solid, const Box& start, size_t corners, double least_depth = 0.004);

}  // namespace hullcheck
