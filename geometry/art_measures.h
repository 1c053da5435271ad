// What a render mesh says about the collision around it.
#pragma once

#include <optional>
#include <vector>

#include "geometry/art.h"

namespace hullcheck {

// Points spread over the middle of a plate, whose thin side is the box's first axis.
std::vector<Vec3> points_across(const Solid& plate, const Box& box);

// Where the part of the art that the plate stands for begins and ends, along the box's first axis:
// a table's top without its legs, a screen without its stand. Empty if no art is there.
Interval art_depth_at(const Art& art, const Solid& plate, const Box& box);

// Whether the point is inside or behind art that is left open, from where the backs of faces show.
bool is_behind(const Art& art, const Vec3& point);

// Whether art that faces `top` lies all round the point, out to `reach`, within `unevenness` of its height.
bool is_level_round(const Art& art, const Vec3& point, const Vec3& top, double reach, double unevenness);

// Whether two meshes run more than `depth` into each other.
bool run_into_each_other(const Art& a, const Art& b, double depth);

}  // namespace hullcheck
