// One shape of a mesh's simple collision, as Unreal stores it: in centimetres and degrees, on Unreal's axes.
#pragma once

#include "geometry/shape.h"
#include "importers/uasset/properties.h"

namespace hullcheck::uasset {

enum class ElementKind { sphere, box, capsule, hull, tapered_capsule };

// Describes the array in a body setup's AggGeom that holds one kind of element.
struct ElementList {
  ElementKind kind;
  std::string_view property;
  std::string_view item;   // The struct type of its items.
  std::string_view label;  // Its name in the Static Mesh Editor.
  std::string_view word;   // Its name in the editor script.
};

// In the order of ElementKind, which is also the order in a package.
inline constexpr std::array element_lists{
    ElementList{ElementKind::sphere, "SphereElems", "KSphereElem", "Spheres", "sphere"},
    ElementList{ElementKind::box, "BoxElems", "KBoxElem", "Boxes", "box"},
    ElementList{ElementKind::capsule, "SphylElems", "KSphylElem", "Capsules", "sphyl"},
    ElementList{ElementKind::hull, "ConvexElems", "KConvexElem", "Convex Elements", "convex"},
    ElementList{ElementKind::tapered_capsule, "TaperedCapsuleElems", "KTaperedCapsuleElem",
                "Tapered Capsules", "tapered_capsule"}};

inline const ElementList& list_of(ElementKind kind) { return element_lists.at(static_cast<size_t>(kind)); }

// Names elements as the editor lists them: Boxes[0], Boxes[1].
struct ElementNames {
  std::map<ElementKind, size_t> counts;

  std::string next(ElementKind kind) { return fmt::format("{}[{}]", list_of(kind).label, counts[kind]++); }
};

struct Element {
  ElementKind kind = ElementKind::box;
  Vec3 centre = Vec3::Zero();
  Vec3 rotator = Vec3::Zero();      // Pitch, yaw and roll.
  Vec3 size = Vec3::Zero();         // A box's full lengths.
  double radius = 0;                // For a tapered capsule, at its top.
  double bottom_radius = 0;         // Used only by a tapered capsule.
  double length = 0;                // Between the centres of a capsule's caps.
  std::vector<Vec3> vertices;       // A hull's vertices, before `stretch` and the move to `centre`.
  Mat3 stretch = Mat3::Identity();  // A hull's scale and rotation.
};

// An element as it is stored in its package.
struct StoredElement {
  Element element;
  Properties members;  // All its properties, including settings such as its name.
};

// All of a body setup's elements, list by list.
std::vector<StoredElement> stored_elements(const Properties& setup);

// Returns the shape in hullcheck's space. The edges of a box's mesh are Unreal's X, Y and Z, in that order.
Shape shape_of(const Element& element);

}  // namespace hullcheck::uasset
