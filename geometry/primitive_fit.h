// The spheres and capsules that Unreal makes of meshes named as such.
#pragma once

#include <optional>
#include <span>

#include "geometry/shape.h"

namespace hullcheck {

// Nothing for other kinds, and for a mesh too far from its kind to be measured as one.
std::optional<Round> fit_round(ShapeKind kind, std::span<const Vec3> points);

// Unreal's fit, whatever the points: the axis joins the two that are farthest apart.
Round fit_capsule(std::span<const Vec3> points);

// By what share the bounds' sides, or the points' distances from their middle, differ.
double sphere_error(std::span<const Vec3> points);
constexpr double most_sphere_error = 0.05;  // Unreal drops a sphere past this.

// How far the capsule stands off the points at most, as a share of its radius.
double capsule_error(const Round& capsule, std::span<const Vec3> points);
// Six facets round stay under it, and the roundest cylinder is over it.
constexpr double most_capsule_error = 0.15;

}  // namespace hullcheck
