// Routes on which the prop turns while it is in the wall, as a chair goes through legs first.
#pragma once

#include "geometry/passage/route.h"

namespace hullcheck {

// How the prop is held. It then turns only about the upright axis to hook, or the crosswise one to tip.
struct Hold {
  Mat3 attitude = Mat3::Identity();
  Manner manner = Manner::hooked_round_a_jamb;
};

// A grid over the two things that change on such a route: the prop's angle, and how far it has come.
struct Resolution {
  int angles = 0;  // In a full turn.
  int slices = 0;  // Across the prop's diameter.
};

// The width that the narrowest route on the grid needs; infinite if the aperture is too low for any.
double narrowest_turning_width(const Wireframe& prop, const Hold& hold, const Aperture& aperture,
                               const Resolution& resolution);

// That route. It has no legs if there is none.
PropRoute narrowest_turning_route(const Wireframe& prop, const Hold& hold, const Aperture& aperture,
                                  const Resolution& resolution);

}  // namespace hullcheck
