// Godot's collision shapes, both read and written, with each version's defaults.
#pragma once

#include "importers/godot/files.h"

namespace hullcheck::godot {

// Empty for a shape without bounds: an infinite plane, a ray, or a shape with no points.
std::optional<scenes::Form> form_of(const Resource& shape);

// The transform from a form's space to its node's space. Godot 3's capsules lie along Z.
Transform form_to_node(ShapeKind kind, bool is_godot_3);

// The convex pieces of a CollisionPolygon3D.
std::vector<scenes::Form> extruded(std::span<const double> polygon, double depth);

// A shape resource's text.
struct ShapeText {
  std::string type;
  std::vector<std::pair<std::string, std::string>> properties;

  bool operator==(const ShapeText&) const = default;
};
ShapeText shape_text(const scenes::Form& form, const Document& document);

// Returns text such as "Vector3(1, 2, 3)", with the spacing that the document's Godot version uses.
std::string constructor_text(std::string_view name, std::span<const double> numbers,
                             const Document& document);

}  // namespace hullcheck::godot
