// Cooking: from an authored shape to what the engine collides with, or the reason why there is nothing.
// Rules, fixers and the runtime all measure this one result.
#pragma once

#include <optional>
#include <string_view>

#include "geometry/shape.h"
#include "geometry/solid.h"

namespace hullcheck {

enum class CookFailure {
  none,
  no_geometry,
  non_finite,
  zero_scale,
  zero_size,
  too_few_points,
  collinear,
  coplanar
};

// Completes "The collider ...".
std::string_view describe(CookFailure failure);

// The thickness given to a flat shape that still collides, as in Chaos.
constexpr double flat_thickness = 0.001;  // m

struct Cooked {
  CookFailure failure = CookFailure::none;
  std::optional<Solid> solid;  // Absent on failure, and for a triangle mesh that is not closed and convex.
  std::optional<Round> round;  // The exact sphere, capsule or cylinder, if the solid is one.
  Bounds bounds;

  bool ok() const { return failure == CookFailure::none; }
};

Cooked cook(const Shape& shape);

// Cooks `moved`, a shape to which `transform` has been applied. `before` is what the shape cooked to without
// it. A dense hull is transformed instead of being rebuilt.
Cooked cook_moved(const Shape& moved, const Cooked& before, const Transform& transform);

// Both are exact for round shapes too. For a triangle mesh, they give its convex hull's thickness and the
// volume that the mesh encloses.
double thickness_of(const Shape& shape, const Cooked& cooked);
double volume_of(const Shape& shape, const Cooked& cooked);

}  // namespace hullcheck
