// Where the players take a carried prop, and how they steer to get it there.
#pragma once

#include "geometry/passage/aperture.h"
#include "runtime/carry/carriers.h"

namespace hullcheck::runtime {

// One way to approach a test doorway in the plane x = 0. Used when no real doorway is known.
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

// A path in three legs. The front carrier stands in the door while the rear one lines up. Then both walk.
// Then the rear carrier stands while the front one turns away.
std::vector<Stance> path_for(const Approach& approach, double length, const CarrySettings& settings);

// The doorway that a box of this size clears by `clearance` all along the path.
Aperture doorway_for(const std::vector<Stance>& path, const Vec3& size, double clearance);

// Walks the carriers along the path, and returns whether the prop reached the end. A step turns by at most
// `finest_turn` radians, because the prop is rotated before it is moved.
bool follow(const std::vector<Stance>& path, double finest_turn, const SimSettings& settings,
            Carriers& carriers, SweptProp& prop);

}  // namespace hullcheck::runtime
