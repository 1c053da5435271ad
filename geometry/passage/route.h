// A prop's way through an aperture. It gives only how the prop is turned and how far it has come: wherever
// its slice in the wall is smaller than the aperture, a shift sideways or upwards puts it inside.
#pragma once

#include "geometry/passage/aperture.h"
#include "geometry/passage/wireframe.h"

namespace hullcheck {

// A stretch that the prop slides without turning. Where it turns, there are many legs of no length.
struct Leg {
  Mat3 turn = Mat3::Identity();  // About the prop's origin.
  double from = 0;               // The X of the prop's origin, from the middle of the wall.
  double to = 0;
};

enum class Manner { straight, hooked_round_a_jamb, tipped_under_the_lintel };

struct PropRoute {
  Manner manner = Manner::straight;
  std::vector<Leg> legs;
};

// Rounding in a file may make a prop this much larger than an aperture of its own size.
constexpr double fit_tolerance = 5e-4;  // m

// How wide the aperture must be for one slice of a prop, whose lowest point anywhere is at `lowest`. It is
// infinite if the aperture is too low.
double width_needed(const Section& slice, double lowest, const Aperture& aperture);

// The same for a whole route.
double width_needed(const Wireframe& prop, const PropRoute& route, const Aperture& aperture);

// The prop's poses at the two ends of each leg, in the aperture's space. Where it does not fit, it is
// centred.
std::vector<Transform> poses_on(const PropRoute& route, const Wireframe& prop, const Aperture& aperture);

}  // namespace hullcheck
