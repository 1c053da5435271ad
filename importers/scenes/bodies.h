// Which colliders and meshes of a tree make up each body.
#pragma once

#include "importers/scenes/tree.h"

namespace hullcheck::scenes {

// Fills in the tree's `paths` and `bodies`. For generating, the meshes of a prefab with no physics are bodies
// too.
void plan_bodies(Tree& tree, bool for_generating = false);

}  // namespace hullcheck::scenes
