// Fits spheres and capsules to meshes, as Unreal's importer does for meshes that are named as such.
#pragma once

#include <optional>
#include <span>

#include "geometry/shape.h"

namespace hullcheck {

// Returns nothing unless `kind` is sphere or capsule and the points are close enough to that shape.
std::optional<Round> fit_round(ShapeKind kind, std::span<const Vec3> points);

// Unreal's capsule fit, which accepts any points. The axis joins the two points that are farthest apart.
Round fit_capsule(std::span<const Vec3> points);

// How far the points are from a sphere: the relative spread of their AABB's sides or of their radii,
// whichever is larger.
double sphere_error(std::span<const Vec3> points);
constexpr double most_sphere_error = 0.05;  // Unreal drops a sphere whose error is larger.

// The largest gap between the capsule and the points, as a share of the capsule's radius.
double capsule_error(const Round& capsule, std::span<const Vec3> points);
// A six-sided capsule is under this limit, and even the most capsule-like cylinder is over it.
constexpr double most_capsule_error = 0.15;

}  // namespace hullcheck
