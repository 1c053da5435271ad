#include "importers/uasset/body_setup.h"

#include "importers/uasset/frame.h"

namespace hullcheck::uasset {
namespace {

// Through 4.15 the turn was a quaternion.
Transform placement_of(const Properties& element) {
  return Eigen::Translation3d(element.vector("Center")) * (element.has("Orientation")
                                                               ? element.quaternion("Orientation")
                                                               : axes_of_rotator(element.vector("Rotation")));
}

Shape read_box(const Properties& element) {
  return transformed(
      box_shape({.size = Vec3(element.number("X"), element.number("Y"), element.number("Z")).cwiseAbs()}),
      placement_of(element));
}

Shape read_sphere(const Properties& element) {
  const double radius = element.number("Radius");
  return round_shape(ShapeKind::sphere, {element.vector("Center"), element.vector("Center"), radius, radius});
}

Shape read_capsule(const Properties& element) {
  const Vec3 half = Vec3::UnitZ() * element.number("Length") / 2;
  const bool is_tapered = element.has("Radius0");
  const Round round{-half, half, element.number(is_tapered ? "Radius1" : "Radius"),
                    element.number(is_tapered ? "Radius0" : "Radius")};
  return transformed(round_shape(ShapeKind::capsule, round), placement_of(element));
}

// From the points alone: the stored indices can be missing, or enclose less.
Shape read_hull(const Properties& element) {
  const Properties place = element.nested("Transform");
  const Transform transform =
      Eigen::Translation3d(place.vector("Translation")) *
      Transform(place.quaternion("Rotation") * place.vector("Scale3D", Vec3::Ones()).asDiagonal());
  return transformed(Shape{ShapeKind::hull, {element.vectors("VertexData"), {}}}, transform);
}

struct ShapeArray {
  std::string_view property;
  std::string_view label;
  Shape (*read)(const Properties&);
};

constexpr std::array shape_arrays{ShapeArray{"SphereElems", "Spheres", read_sphere},
                                  ShapeArray{"BoxElems", "Boxes", read_box},
                                  ShapeArray{"SphylElems", "Capsules", read_capsule},
                                  ShapeArray{"ConvexElems", "Convex Elements", read_hull},
                                  ShapeArray{"TaperedCapsuleElems", "Tapered Capsules", read_capsule}};

}  // namespace

void read_body_setup(const Properties& setup, Body& body, std::vector<std::string>& notes) {
  const Properties instance = setup.nested("DefaultInstance");
  body.needs_no_collider = setup.word("CollisionTraceFlag") == "CTF_UseComplexAsSimple" ||
                           instance.word("CollisionProfileName") == "NoCollision" ||
                           instance.word("CollisionEnabled") == "NoCollision";
  const Properties geometry = setup.nested("AggGeom");
  for (const ShapeArray& array : shape_arrays) {
    size_t index = 0;
    for (const Properties& element : geometry.structs(array.property)) {
      Shape shape = transformed(array.read(element), from_unreal());
      Cooked cooked = cook(shape);
      body.colliders.push_back({fmt::format("{}[{}]", array.label, index++),
                                std::move(shape),
                                std::move(cooked),
                                {.convention = Convention::unreal_package},
                                element.word("CollisionEnabled") == "NoCollision"});
    }
  }
  for (const auto& [name, property] : geometry.all) {
    if (property.type != "ArrayProperty" ||
        std::ranges::count(shape_arrays, name, &ShapeArray::property) > 0 ||
        Reader(property.value).read<uint32_t>() == 0)
      continue;
    body.has_unread_shapes = true;
    notes.push_back(
        fmt::format("Collision shapes of the kind {} are unsupported, and were not checked.", name));
  }
}

}  // namespace hullcheck::uasset
