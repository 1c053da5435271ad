// One run of a car along a track. The car is swept, as a racing game's is, so that a flush seam gives it no
// ghost contact.
#pragma once

#include "runtime/drive/course.h"

namespace hullcheck::runtime {

struct CarRun {
  double speed;      // m/s
  double angle;      // Degrees, into the surface.
  double direction;  // 1 or -1, along the track.
  double phase;
  bool starts_early = false;  // On the piece before this one, so that it meets their joint.
};

struct CarOutcome {
  std::optional<Mishap> mishap;  // The first thing that went wrong.
  size_t culprit = 0;            // The body whose collider the mishap blames.
  int hits = 0;                  // It is 0 if the car found nothing to scrape along.
  double ledge = 0;              // m; the highest that the art lacks
};

CarOutcome drive_a_car(const Course& course, const CarTrack& track, const CarRun& run, Recording* recording);

}  // namespace hullcheck::runtime
