// How well collision follows its art.
#pragma once

#include <map>
#include <string>

#include "geometry/art.h"
#include "geometry/overlap.h"

namespace hullcheck {

// `blocked`: the share of the free space within the art's bounds that is inside collision.
// `covered`: the share of the art's surface that is inside collision or within 1 cm of it.
// `largest_gap`: how far the collision's outside stands from the art at most, in metres.
std::map<std::string, double> measure_fit(const Art& art, const Solids& solids);

bool any_contains(const Solids& solids, const Vec3& point, double slack);

// The cells of the art's free space that lie within its bounds.
BitGrid free_within_bounds(const Art& art);

}  // namespace hullcheck
