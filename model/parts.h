// A prop that is modelled as a hierarchy of meshes has parts, such as doors, and details, such as handles.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck {

// Whether a child mesh is a detail: too small or flat to move by itself, so its parent's collision should
// cover it.
bool is_a_detail(const Mesh& child, const Bounds& parent);

}  // namespace hullcheck
