// Ray casts that find floors and walls in a render mesh.
#pragma once

#include "geometry/art.h"

namespace hullcheck {

// The ray's first hit, or nothing if that is a back face.
std::optional<SurfaceHit> first_front(const Art& art, const Vec3& from, const Vec3& direction, double length);

bool is_clear(const Art& art, const Vec3& from, const Vec3& direction, double length);

// The height of the floor under a point. With no art below the point, the floor is the bottom of the art's
// bounds.
std::optional<double> floor_under(const Art& art, const Vec3& point);

// The signed distances along `across` from the point to the art on each side, if both are within `most`.
std::optional<Interval> room_across(const Art& art, const Vec3& point, const Vec3& across, double most);

}  // namespace hullcheck
