// Rays that feel for floors and walls in a render mesh.
#pragma once

#include "geometry/art.h"

namespace hullcheck {

// The first face that the ray meets, if it meets its front.
std::optional<SurfaceHit> first_front(const Art& art, const Vec3& from, const Vec3& direction, double length);

bool is_clear(const Art& art, const Vec3& from, const Vec3& direction, double length);

// The height of the floor under a point. Where there is no art, that is the ground which the prop stands on.
std::optional<double> floor_under(const Art& art, const Vec3& point);

// From the point, how far the art is on either side.
std::optional<Interval> room_across(const Art& art, const Vec3& point, const Vec3& across, double most);

}  // namespace hullcheck
