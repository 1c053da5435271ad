// Where a car would drive along a body: the smooth runs of its art.
#pragma once

#include "runtime/drive/relief.h"
#include "runtime/settings.h"

namespace hullcheck::runtime {

struct CarTrack {
  Strip strip;                   // X spans the run, and Y spans the band that the car touches.
  bool is_road = false;          // Otherwise the car scrapes along a wall or a rail.
  std::array<double, 2> ends{};  // The art's Z at the run's low end, and at its high end.

  Vec3 outward() const { return strip.to_local.linear().row(2); }
};

// Returns no tracks for a body that is neither long like a rail or a wall, nor flat like a road. `shortest`
// is the least length of a track, in metres.
std::vector<CarTrack> tracks_on(const Art& art, const DriveSettings& settings, double shortest);

}  // namespace hullcheck::runtime
