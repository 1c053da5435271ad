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

// What a flat shape that still collides is given, as Chaos does.
constexpr double flat_thickness = 0.001;  // m

struct Cooked {
  CookFailure failure = CookFailure::none;
  std::optional<Solid> solid;  // Absent on failure, and for a triangle mesh that is not closed and convex.
  std::optional<Round> round;  // The exact form of a solid that is round.
  Bounds bounds;

  bool ok() const { return failure == CookFailure::none; }
};

Cooked cook(const Shape& shape);

// What `moved`, a shape after a transform, cooks to, given what it cooked to before. A dense hull is moved
// rather than built again.
Cooked cook_moved(const Shape& moved, const Cooked& before, const Transform& transform);

// Exact for round shapes too. A triangle mesh has the thickness of its hull, and the volume it encloses.
double thickness_of(const Shape& shape, const Cooked& cooked);
double volume_of(const Shape& shape, const Cooked& cooked);

}  // namespace hullcheck
