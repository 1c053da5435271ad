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

// Nothing where the transform would squash it.
std::optional<Round> transformed(const Round& round, const Transform& transform);

struct Shape {
  ShapeKind kind = ShapeKind::hull;
  Mesh mesh;                   // For a shape given by numbers, a faceted copy.
  std::optional<Round> round;  // Where the file gives the numbers.
  bool zero_scale = false;     // Its node's transform flattens it.
  bool flat_is_solid = false;  // If it is flat, the engine still collides with it.
  double squash = 1;           // Of a round shape: its largest scale over its smallest, where that matters.
  Vec3 pivot = Vec3::Zero();   // Where the file's own numbers start from. They are exact near it.
};

inline Shape box_shape(const Box& box) { return {ShapeKind::box, box_mesh(box)}; }
inline Shape hull_shape(const Solid& solid) { return {ShapeKind::hull, solid.surface}; }
Shape round_shape(ShapeKind kind, const Round& round);

// A round shape that the transform would squash keeps only its faceted copy.
Shape transformed(Shape shape, const Transform& transform);

}  // namespace hullcheck
