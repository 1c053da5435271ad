// Finding the doorways, windows and hatches in upright walls.
#pragma once

#include "geometry/art.h"

namespace hullcheck {

// An opening between two jambs and under a lintel. Its sizes are rough: an Aperture has the exact ones.
struct Hole {
  // From the world to the hole's own space, where X leads through it, Y is up, and the origin is the middle
  // of its sill.
  Transform to_local = Transform::Identity();
  double width = 0;
  double height = 0;
  double depth = 0;
  double drop = 0;  // From the sill down to the higher of the floors on its two sides.

  bool is_doorway() const;  // Whether a person could walk through the hole.
  Box space() const;        // The open space, in world coordinates.
};

// The holes in `wall` whose lintel is a part of `lintel`. The two may be the same mesh.
std::vector<Hole> find_holes(const Art& wall, const Art& lintel);

}  // namespace hullcheck
