// Where the players take a carried prop, and how they steer to get it there.
#pragma once

#include "geometry/passage/aperture.h"
#include "runtime/carry/carriers.h"

namespace hullcheck::runtime {

// For when no real doorway is known: a way to approach one, in the plane x = 0.
struct Approach {
  double turn;  // Degrees that each carrier steers through.
  bool lifted;
  bool on_its_side;
};
constexpr std::array<Approach, 6> approaches{{{0, false, false},
                                              {0, true, true},
                                              {40, false, true},
                                              {40, true, false},
                                              {-75, false, false},
                                              {-75, true, true}}};

// The front carrier stands in the door while the rear one lines up; both walk; then they swap parts.
std::vector<Stance> path_for(const Approach& approach, double length, const CarrySettings& settings);

// The doorway that a box of this size clears by `clearance` all along the path.
Aperture doorway_for(const std::vector<Stance>& path, const Vec3& size, double clearance);

// The players walk the path. They take no more than `finest_turn` radians of it in a step, because a prop is
// turned before it is moved. Returns whether the prop got to the end.
bool follow(const std::vector<Stance>& path, double finest_turn, const SimSettings& settings,
            Carriers& carriers, SweptProp& prop);

}  // namespace hullcheck::runtime
