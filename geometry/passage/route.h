// A prop's route through an aperture. A route gives only the prop's rotation and its progress along X. If the
// slice of the prop that is in the wall is smaller than the aperture, a shift sideways or upwards makes it
// fit.
#pragma once

#include "geometry/passage/aperture.h"
#include "geometry/passage/wireframe.h"

namespace hullcheck {

// A stretch along which the prop slides without turning. A turn is made of many legs of zero length.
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

// Allows for rounding in files: a prop still fits if it is this much larger than the aperture.
constexpr double fit_tolerance = 5e-4;  // m

// The aperture width that one slice of a prop needs, or infinity if the aperture is too low. `lowest` is the
// height of the whole prop's lowest point.
double width_needed(const Section& slice, double lowest, const Aperture& aperture);

// The same for a whole route.
double width_needed(const Wireframe& prop, const PropRoute& route, const Aperture& aperture);

// The prop's poses at both ends of each leg, in the aperture's space. The prop is centred where it does not
// fit.
std::vector<Transform> poses_on(const PropRoute& route, const Wireframe& prop, const Aperture& aperture);

}  // namespace hullcheck
