// Intersection, containment and penetration of convex solids.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "geometry/polyhedron.h"

namespace hullcheck {

using Solids = std::vector<const Solid*>;

Polyhedron intersection(const Solid& a, const Solid& b);

// Intersection over union (IoU) by volume. It is 1 for identical solids.
double intersection_over_union(const Solid& a, const Solid& b);

// Intersection over union of two AABBs. Each is padded by 1 cm, so a flat one counts as 2 cm thick.
double bounds_likeness(const Bounds& a, const Bounds& b);

// The volume of `solid` that is further than `slack` outside all of `others`.
double volume_outside(const Solid& solid, const Solids& others, double slack = 0);

// Whether `others` together hold all of `solid`, to within `slack`.
bool is_inside(const Solid& solid, const Solids& others, double slack);

// The shortest move that frees `b` from `a`. Its depth is negative if they are apart.
struct Penetration {
  double depth = 0;
  Vec3 direction = up;  // From `a` towards `b`.
};
Penetration penetration(const Solid& a, const Solid& b);

// Volume and centre of mass as engines compute them: overlapping parts count twice.
struct Mass {
  double volume = 0;
  Vec3 centre = Vec3::Zero();
};
Mass mass_of(const Solids& solids);

// The inertia tensor about `point`, for a density of 1.
Mat3 inertia_of(const Solids& solids, const Vec3& point);

// The index pairs (i < j) whose AABBs intersect, in ascending order.
std::vector<std::pair<size_t, size_t>> meeting_pairs(std::span<const Bounds> bounds);

}  // namespace hullcheck
