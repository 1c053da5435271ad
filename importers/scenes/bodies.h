// Which colliders and meshes of a tree make up each body.
#pragma once

#include "importers/scenes/tree.h"

namespace hullcheck::scenes {

// Fills in the tree's `paths` and `bodies`. With `for_generating`, the meshes of a prefab that has no physics
// also become bodies.
void plan_bodies(Tree& tree, bool for_generating = false);

}  // namespace hullcheck::scenes
