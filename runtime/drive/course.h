// The art and collision of the pieces that a car drives along, and where art and collision differ.
#pragma once

#include "runtime/drive/tracks.h"
#include "runtime/scenario.h"

namespace hullcheck::runtime {

constexpr double gentle_bend = 10;  // Degrees; a smaller bend does not count as an impact

// The body, and the scenery that continues it.
struct Course {
  const Stage& stage;
  std::vector<size_t> solid;  // The pieces that have collision, starting with the body itself.
  std::vector<const Mesh*> art;
  std::vector<const Mesh*> collision;
};
Course course_of(const Stage& stage);

// Whether the body is one of a row of similar pieces. Each piece alone may be too short to drive along.
bool is_continued(const Stage& stage, const Course& course);

// What a car has struck.
struct Obstruction {
  double ledge = 0;  // m; the height of the step in the collision. Infinite at a gap.
  // The height range of the art nearby, in metres. Infinite where the art has a gap.
  double art_relief = 0;
  double art_steps = 0;  // m; the part of `art_relief` that is steeper than a gentle bend
  // True if the collision before the ledge is further from the art than the collision after it.
  bool follows_a_dent = false;
};

// Compares the collision just before and after a point with the art nearby. `normal` is the normal of the
// surface that the car was sliding along.
Obstruction obstruction_at(const Course& course, const CarTrack& track, const Vec3& point, const Vec3& along,
                           const Vec3& normal);

}  // namespace hullcheck::runtime
