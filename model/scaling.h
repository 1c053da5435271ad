// What becomes of a collider's shape when an engine places it.
#pragma once

#include "geometry/shape.h"
#include "model/engine.h"

namespace hullcheck {

// Whether the shape may drift from its art. Unreal keeps a primitive's form under any scale, so a non-uniform
// scale stretches the art and the primitive differently.
bool may_drift(const Shape& shape, const Transform& transform, Engine engine);

Shape placed_shape(Shape shape, const Transform& transform, Engine engine);

}  // namespace hullcheck
