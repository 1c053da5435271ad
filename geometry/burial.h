// What of a prop's free space a solid takes away.
#pragma once

#include <vector>

#include "geometry/art.h"

namespace hullcheck {

// Flat art that faces one way along one of the prop's axes, with room in front of it.
struct BuriedSurface {
  Vec3 facing = up;
  double area = 0;
  double depth = 0;          // Mean distance to the outside of the solid.
  std::vector<Vec3> points;  // Spread over it.
};

// For each of the prop's six directions, the flat art that the solid buries.
std::vector<BuriedSurface> buried_surfaces(const Art& art, const Solid& solid);

// A straight way through the prop, walled on three sides or more, that the ball could take.
struct Opening {
  double area = 0;  // Of the region that the ball's centre can pass through.
  Vec3 centre = Vec3::Zero();
  Vec3 direction = up;
};

// The widest such way that the solid closes; its area is 0 if there is none.
Opening closed_opening(const Art& art, const Solid& solid);

}  // namespace hullcheck
