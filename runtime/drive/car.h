// One run of a car along a track. The car is moved by sweeps, as in a racing game, so that a flush seam
// causes no ghost contact.
#pragma once

#include "runtime/drive/course.h"

namespace hullcheck::runtime {

struct CarRun {
  double speed;      // m/s
  double angle;      // Degrees, into the surface.
  double direction;  // 1 or -1, along the track.
  double phase;
  bool starts_early = false;  // Start on the previous piece, so that the car crosses the joint.
};

struct CarOutcome {
  std::optional<Mishap> mishap;  // The first thing that went wrong.
  size_t culprit = 0;            // The body whose collider the mishap blames.
  int hits = 0;                  // 0 if the car found nothing to scrape along.
  double ledge = 0;              // m; the highest ledge that the collision has and the art does not
};

CarOutcome drive_a_car(const Course& course, const CarTrack& track, const CarRun& run, Recording* recording);

}  // namespace hullcheck::runtime
