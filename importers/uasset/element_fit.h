// From one of our shapes to the element that Unreal is to hold.
#pragma once

#include "importers/uasset/element.h"

namespace hullcheck::uasset {

// A shape for which Unreal has no primitive becomes a hull. Throws WriteError.
Element element_for(const Shape& shape);

// For people, as the Static Mesh Editor shows it.
std::string editor_values(const Element& element);

}  // namespace hullcheck::uasset
