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

// The flat art that faces along `facing`, one of the prop's axes, and that the solid buries.
BuriedSurface buried_surface(const Art& art, const Solid& solid, const Vec3& facing);

// The share of the solid's volume that is free space, less what only seems so because the art is left open
// where nobody looks: the inside of an uncapped wall, or the back of a facade.
double open_share(const Art& art, const Solid& solid);

// A straight way through the prop, walled all round, that the ball could take.
struct Opening {
  double area = 0;  // Of the region that the ball's centre can pass through.
  Vec3 centre = Vec3::Zero();
  Vec3 direction = up;
};

// The widest such way that the solid closes; its area is 0 if there is none.
Opening closed_opening(const Art& art, const Solid& solid);

// An opening that starts at the ground, between two walls.
struct WaySize {
  double width = 0;
  double height = 0;
};
struct Way {
  Opening opening;
  WaySize size;
};

// The widest of at least that size which the solid closes. `top` is the one of the prop's axes that is up.
std::optional<Way> closed_way(const Art& art, const Solid& solid, const Vec3& top, const WaySize& least);

}  // namespace hullcheck
