// Collision for a flight of stairs: one ramp, or a block for each step.
#pragma once

#include "geometry/clipping.h"
#include "geometry/ways.h"

namespace hullcheck {

// The slope over the steps' edges. If that would be too steep for the character, it starts further out.
struct Ramp {
  Vec3 toe;
  Vec3 head;
  Region footprint;  // Its two sides and its far end, with room for stringers and for the top step.
  Region region;     // The steps themselves, without rails and whatever else stands above the slope.

  double slope() const;  // Degrees.
};
Ramp ramp_over(const Flight& flight, const Character& character);

// The same, less any wall beside it, and any open space under it.
Ramp clear_of_its_surroundings(Ramp ramp, const Flight& flight, const Art& art);

// The points of which the ramp is the hull. Empty if the mesh has nothing in its region.
std::vector<Vec3> ramp_corners(const Mesh& mesh, const Ramp& ramp);

// From the bottom up. Together they hold the steps that the ramp's region does.
std::vector<Region> step_regions(const Flight& flight, const Ramp& ramp);

// As find_flights, but also at half and at twice the size of real stairs, at which many kits are modelled.
std::vector<Flight> find_flights_at_any_scale(const Art& art, const Character& character);

}  // namespace hullcheck
