// What a car meets along a body: its pieces' art and collision, and where the two differ.
#pragma once

#include "runtime/drive/tracks.h"
#include "runtime/scenario.h"

namespace hullcheck::runtime {

// The body, and the scenery that continues it.
struct Course {
  const Stage& stage;
  std::vector<size_t> solid;  // The body first.
  std::vector<const Mesh*> art;
  std::vector<const Mesh*> collision;
};
Course course_of(const Stage& stage);

// What a car has struck.
struct Obstruction {
  double ledge = 0;  // m; how far the collision steps out there. It is infinite where it has a gap.
  bool is_in_the_art = false;
};

// Compares the collision just before and after a point with the art round it. `normal` is that of the surface
// along which the car came.
Obstruction obstruction_at(const Course& course, const CarTrack& track, const Vec3& point, const Vec3& along,
                           const Vec3& normal);

}  // namespace hullcheck::runtime
