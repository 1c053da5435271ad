// A collider's shape as an editor gives it: a few numbers, or a mesh.
#pragma once

#include <memory>

#include "geometry/shape.h"

namespace hullcheck::scenes {

using MeshRef = std::shared_ptr<const Mesh>;

inline MeshRef share_mesh(Mesh mesh) { return std::make_shared<const Mesh>(std::move(mesh)); }
inline bool is_same_mesh(const MeshRef& a, const MeshRef& b) { return a == b || (a && b && *a == *b); }

// A form is centred on the origin. A cylinder or capsule has its axis along Y.
struct Form {
  ShapeKind kind = ShapeKind::box;
  Vec3 size = Vec3::Zero();  // Of a box.
  double radius = 0;
  double length = 0;  // Of a cylinder, or of a capsule without its caps.
  MeshRef mesh;       // Of a hull or a triangle mesh.
};
bool is_same_form(const Form& a, const Form& b);

Shape shape_of(const Form& form, const Transform& frame);
Bounds bounds_in(const Form& form, const Transform& frame);

// A shape expressed as a Form in a given frame. `offset` rotates and translates the form, and never scales
// it.
struct Fitted {
  Form form;
  Transform offset = Transform::Identity();

  bool is_turned() const { return !offset.linear().isIdentity(); }
};

// A primitive that cannot be expressed in the frame becomes a hull. The frame must be invertible.
Fitted fitted_to(const Shape& shape, const Transform& frame);

bool is_invertible(const Transform& transform);
bool is_same_place(const Transform& a, const Transform& b);

}  // namespace hullcheck::scenes
