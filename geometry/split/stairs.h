// Collision for a flight of stairs: one ramp, or a block for each step.
#pragma once

#include "geometry/clipping.h"
#include "geometry/ways.h"

namespace hullcheck {

// A slope over the steps' edges. If that would be too steep for the character, the toe moves further out.
struct Ramp {
  Vec3 toe;
  Vec3 head;
  Region footprint;  // Bounds the ramp's two sides and far end, with room for stringers and the top step.
  Region region;     // The steps themselves, without rails and whatever else stands above the slope.

  double slope() const;  // Degrees.
};
Ramp ramp_over(const Flight& flight, const Character& character);

// Trims the ramp's region to exclude any wall beside the stairs and any open space under them.
Ramp clear_of_its_surroundings(Ramp ramp, const Flight& flight, const Art& art);

// The points whose convex hull is the ramp. Empty if the mesh has nothing in the ramp's region.
std::vector<Vec3> ramp_corners(const Mesh& mesh, const Ramp& ramp);

// One region for each step, from the bottom up. Together they contain the same steps as the ramp's region.
std::vector<Region> step_regions(const Flight& flight, const Ramp& ramp);

// As find_flights, but also at half and at twice the size of real stairs, at which many kits are modelled.
std::vector<Flight> find_flights_at_any_scale(const Art& art, const Character& character);

}  // namespace hullcheck
