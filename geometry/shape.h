// A collider's shape as its author made it.
#pragma once

#include <optional>
#include <string_view>

#include "geometry/box.h"
#include "geometry/mesh.h"

namespace hullcheck {

enum class ShapeKind { box, sphere, capsule, cylinder, hull, mesh };
std::string_view name_of(ShapeKind kind);

// A sphere, capsule or cylinder: two ends on a line, each with a radius. A sphere's ends coincide.
struct Round {
  Vec3 bottom = Vec3::Zero();
  Vec3 top = Vec3::Zero();
  double bottom_radius = 0;
  double top_radius = 0;
};

// Returns nothing if the transform's scale is not uniform.
std::optional<Round> transformed(const Round& round, const Transform& transform);

struct Shape {
  ShapeKind kind = ShapeKind::hull;
  Mesh mesh;                   // For a shape given by numbers, a faceted copy.
  std::optional<Round> round;  // Set if the file gives the shape by numbers.
  bool zero_scale = false;     // Its node's transform flattens it.
  bool flat_is_solid = false;  // The engine collides with this shape even if it is flat.
  double squash = 1;           // For a round shape: largest scale over smallest, on the axes that must match.
  Vec3 pivot = Vec3::Zero();   // The origin of the file's local coordinates, which are most precise near it.
};

inline Shape box_shape(const Box& box) { return {ShapeKind::box, box_mesh(box)}; }
inline Shape hull_shape(const Solid& solid) { return {ShapeKind::hull, solid.surface}; }
Shape round_shape(ShapeKind kind, const Round& round);

// Under a non-uniform scale, a round shape keeps only its faceted copy.
Shape transformed(Shape shape, const Transform& transform);

}  // namespace hullcheck
