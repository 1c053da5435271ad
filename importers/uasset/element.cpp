#include "importers/uasset/element.h"

#include "importers/uasset/frame.h"

namespace hullcheck::uasset {
namespace {

// Reads only the vertices, because the stored indices can be missing or enclose a smaller volume.
Element read_hull_element(const Properties& members) {
  const Properties place = members.nested("Transform");
  return {.kind = ElementKind::hull,
          .centre = place.vector("Translation"),
          .vertices = members.vectors("VertexData"),
          .stretch = place.quaternion("Rotation") * place.vector("Scale3D", Vec3::Ones()).asDiagonal()};
}

Element read_element(ElementKind kind, const Properties& members) {
  if (kind == ElementKind::hull) return read_hull_element(members);
  // Up to Unreal 4.15, the rotation was stored as a quaternion.
  Element element{.kind = kind,
                  .centre = members.vector("Center"),
                  .rotator = members.has("Orientation") ? rotator_of_axes(members.quaternion("Orientation"))
                                                        : members.vector("Rotation")};
  if (kind == ElementKind::box) {
    element.size = {members.number("X"), members.number("Y"), members.number("Z")};
    return element;
  }
  const bool is_tapered = kind == ElementKind::tapered_capsule;
  element.radius = members.number(is_tapered ? "Radius0" : "Radius");
  if (is_tapered) element.bottom_radius = members.number("Radius1");
  if (kind != ElementKind::sphere) element.length = members.number("Length");
  return element;
}

Shape unplaced_shape(const Element& element) {
  if (element.kind == ElementKind::hull) return {ShapeKind::hull, {element.vertices, {}}};
  if (element.kind == ElementKind::box) return box_shape({.size = element.size.cwiseAbs()});
  const Vec3 half = Vec3::UnitZ() * element.length / 2;
  const double bottom = element.kind == ElementKind::tapered_capsule ? element.bottom_radius : element.radius;
  return round_shape(element.kind == ElementKind::sphere ? ShapeKind::sphere : ShapeKind::capsule,
                     {-half, half, bottom, element.radius});
}

}  // namespace

std::vector<StoredElement> stored_elements(const Properties& setup) {
  const Properties geometry = setup.nested("AggGeom");
  std::vector<StoredElement> stored;
  for (const ElementList& list : element_lists) {
    for (const Properties& members : geometry.structs(list.property))
      stored.push_back({read_element(list.kind, members), members});
  }
  return stored;
}

Shape shape_of(const Element& element) {
  const Transform place = Eigen::Translation3d(element.centre) *
                          Transform(Mat3(axes_of_rotator(element.rotator) * element.stretch));
  return transformed(transformed(unplaced_shape(element), place), from_unreal());
}

}  // namespace hullcheck::uasset
