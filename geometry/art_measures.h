// Measurements of a render mesh, for judging the collision around it.
#pragma once

#include <optional>
#include <vector>

#include "geometry/art.h"

namespace hullcheck {

// Points spread over the mid-plane of a thin collider. The box's first axis runs through its thickness.
std::vector<Vec3> points_across(const Solid& plate, const Box& box);

// The extent, along the box's first axis, of the art that the plate stands for: a table's top without its
// legs, or a screen without its stand. Empty if there is no art at the plate.
Interval art_depth_at(const Art& art, const Solid& plate, const Box& box);

// Whether the point is inside or behind an open mesh, so that it mostly sees back faces.
bool is_behind(const Art& art, const Vec3& point);

// Whether the art has a surface at distance `reach` on all four sides of the point, within `unevenness` of
// the point's height. `top` is the up direction.
bool is_level_round(const Art& art, const Vec3& point, const Vec3& top, double reach, double unevenness);

// Whether two meshes penetrate each other by more than `depth`, or largely coincide.
bool run_into_each_other(const Art& a, const Art& b, double depth);

}  // namespace hullcheck
