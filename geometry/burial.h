// Measures which of a prop's free space, surfaces and openings a solid blocks.
#pragma once

#include <vector>

#include "geometry/art.h"

namespace hullcheck {

// Flat art that a solid buries. It faces along one of the prop's axes, and has free space in front of it.
struct BuriedSurface {
  Vec3 facing = up;
  double area = 0;
  double depth = 0;          // The mean distance from the art to the solid's surface.
  std::vector<Vec3> points;  // Sample points on the buried art.
};

// The flat art that the solid buries and that points along `facing`, which is one of the prop's axes.
BuriedSurface buried_surface(const Art& art, const Solid& solid, const Vec3& facing);

// The share of the solid's volume that is free space. Space that is only free because the mesh is open where
// nobody looks does not count: the inside of an uncapped wall, or the back of a facade.
double open_share(const Art& art, const Solid& solid);

// A straight passage through the prop, with art on all four sides, that the free-space ball fits through.
struct Opening {
  double area = 0;  // Of the region that the ball's centre can pass through.
  Vec3 centre = Vec3::Zero();
  Vec3 direction = up;
};

// The largest opening that the solid closes. Its area is 0 if there is none.
Opening closed_opening(const Art& art, const Solid& solid);

// A Way is an opening that starts at the ground, between two walls.
struct WaySize {
  double width = 0;
  double height = 0;
};
struct Way {
  Opening opening;
  WaySize size;
};

// The widest way that the solid closes, among those of at least the size `least`. `top` is the prop's up
// axis.
std::optional<Way> closed_way(const Art& art, const Solid& solid, const Vec3& top, const WaySize& least);

}  // namespace hullcheck
