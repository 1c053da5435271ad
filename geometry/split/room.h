// The free space that new collision must leave open. It differs from the art's own in two ways.
#pragma once

#include "geometry/free_space.h"

namespace hullcheck {

// Walls and pillars are often left open at their ends or their foot, where nobody looks. Their inside is no
// free space. A hollow that is open at the top, or that has faces turned into it, is meant to be seen, and
// stays.
void fill_uncapped_art(FreeSpace& space, const Mesh& mesh);

// A drawer needs its place, even where that is too low for the ball.
void reserve_room_for(FreeSpace& space, const Solid& neighbour);

}  // namespace hullcheck
