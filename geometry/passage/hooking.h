// Routes on which the prop turns while it is in the wall, as a chair goes through legs first.
#pragma once

#include "geometry/passage/route.h"

namespace hullcheck {

// How the prop is held. From this attitude it rotates about one axis only: Y to hook round a jamb, or Z to
// tip under the lintel.
struct Hold {
  Mat3 attitude = Mat3::Identity();
  Manner manner = Manner::hooked_round_a_jamb;
};

// The resolution of the search grid, whose two dimensions are the prop's angle and its progress through the
// wall.
struct Resolution {
  int angles = 0;  // In a full turn.
  int slices = 0;  // Across the prop's diameter.
};

// The width that the narrowest route on the grid needs; infinite if the aperture is too low for any.
double narrowest_turning_width(const Wireframe& prop, const Hold& hold, const Aperture& aperture,
                               const Resolution& resolution);

// The narrowest route on the grid. It has no legs if there is no route.
PropRoute narrowest_turning_route(const Wireframe& prop, const Hold& hold, const Aperture& aperture,
                                  const Resolution& resolution);

}  // namespace hullcheck
