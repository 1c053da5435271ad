// Oriented boxes.
#pragma once

#include <optional>
#include <span>

#include "geometry/solid.h"

namespace hullcheck {

struct Box {
  Vec3 centre = Vec3::Zero();
  Mat3 axes = Mat3::Identity();  // Unit columns, right-handed.
  Vec3 size = Vec3::Zero();      // Full lengths.

  double volume() const { return size.prod(); }
  // Maps box coordinates, from -1 to 1 along each axis, to a point.
  Vec3 at(const Vec3& place) const { return centre + axes * place.cwiseProduct(size) / 2; }
};

inline Box box_of(const Bounds& bounds) { return {bounds.center(), Mat3::Identity(), bounds.sizes()}; }

// Right-handed axes: the first along `first`, the second as near to `second` as it can be.
Mat3 axes_from(const Vec3& first, const Vec3& second);

// Axes for flat or collinear points: the first is their normal, and the last runs along their length.
Mat3 flat_axes(std::span<const Vec3> points);

Box box_around(std::span<const Vec3> points, const Mat3& axes);

// Eight corners, with the two triangles of each side next to each other, as Unreal's UBX_ fitter needs.
Mesh box_mesh(const Box& box);

// The smallest enclosing box among those aligned with two of the solid's largest faces.
Box tightest_box(const Solid& solid);

// The solid as a box, if it is one.
std::optional<Box> as_box(const Solid& solid);

}  // namespace hullcheck
