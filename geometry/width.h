// The true least width of a solid, in any direction.
#pragma once

#include "geometry/box.h"
#include "geometry/solid.h"

namespace hullcheck {

struct Width {
  double size = infinity;
  Vec3 direction = up;
};

Width least_width(const Solid& solid);

// A lower bound on the least width, far cheaper than the width itself.
inline double width_at_least(const Solid& solid) { return -2 * height_above(solid, solid.centre); }

// An enclosing box whose first axis is along the solid's least width. Its second axis is along the least
// width perpendicular to the first.
Box thinnest_box(const Solid& solid);

}  // namespace hullcheck
