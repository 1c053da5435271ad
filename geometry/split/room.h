// Two adjustments to the art's free space, which give the space that new collision must leave open.
#pragma once

#include "geometry/free_space.h"

namespace hullcheck {

// Removes the inside of uncapped art from the free space. Walls and pillars are often left open at their ends
// or base, where nobody looks. A hollow stays free if it is open at the top or has faces that point into it,
// because it is meant to be seen.
void fill_uncapped_art(FreeSpace& space, const Mesh& mesh);

// Marks the air that a neighbour occupies as free space. A drawer needs its slot, even if the slot is too low
// for the ball.
void reserve_room_for(FreeSpace& space, const Solid& neighbour);

}  // namespace hullcheck
