// What becomes of a collider's shape when an engine places it.
#pragma once

#include "geometry/shape.h"
#include "model/engine.h"

namespace hullcheck {

// Unreal keeps a primitive a primitive under any scale, so under an uneven one it drifts from its art.
bool may_drift(const Shape& shape, const Transform& transform, Engine engine);

Shape placed_shape(Shape shape, const Transform& transform, Engine engine);

}  // namespace hullcheck
