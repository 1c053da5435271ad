// What a car meets along a body: its pieces' art and collision, and where the two differ.
#pragma once

#include "runtime/drive/tracks.h"
#include "runtime/scenario.h"

namespace hullcheck::runtime {

constexpr double gentle_bend = 10;  // Degrees; a bend of less is no blow to a car

// The body, and the scenery that continues it.
struct Course {
  const Stage& stage;
  std::vector<size_t> solid;  // The body first.
  std::vector<const Mesh*> art;
  std::vector<const Mesh*> collision;
};
Course course_of(const Stage& stage);

// Whether the body is one of a row of like pieces, which may each be too short to drive along.
bool is_continued(const Stage& stage, const Course& course);

// What a car has struck.
struct Obstruction {
  double ledge = 0;  // m; how far the collision steps out there. It is infinite where it has a gap.
  double art_relief =
      0;  // m; from the art's lowest place round there to its highest. It is infinite at a gap.
  double art_steps = 0;         // m; the part of that which is no gentle bend
  bool follows_a_dent = false;  // The collision before it is further from the art than that after it.
};

// Compares the collision just before and after a point with the art round it. `normal` is that of the surface
// along which the car came.
Obstruction obstruction_at(const Course& course, const CarTrack& track, const Vec3& point, const Vec3& along,
                           const Vec3& normal);

}  // namespace hullcheck::runtime
