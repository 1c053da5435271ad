// The review page's drawing of a whole file: a level, a scene, or the meshes that `inspect` lists.
#pragma once

#include "audit/fix/drawing.h"
#include "audit/results/result.h"

namespace hullcheck {

Overview overview_of(const World& world, MeshStore& meshes);

}  // namespace hullcheck
