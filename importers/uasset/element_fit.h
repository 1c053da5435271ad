// Converts a hullcheck shape to an Unreal collision element.
#pragma once

#include "importers/uasset/element.h"

namespace hullcheck::uasset {

// A shape for which Unreal has no primitive becomes a hull. Throws WriteError.
Element element_for(const Shape& shape);

// The element's values as the Static Mesh Editor shows them, for reports.
std::string editor_values(const Element& element);

}  // namespace hullcheck::uasset
