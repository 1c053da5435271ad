// From a tree to its Asset, in which each fault will be found once.
#pragma once

#include "importers/project.h"
#include "importers/scenes/tree.h"

namespace hullcheck::scenes {

// An instance that is as its prefab made it stays an Instance. The bodies of any other become the scene's
// own, and remember their originals. Bodies that the scene repeats are built once, and placed.
Asset assemble(const Tree& tree, Project& project);

}  // namespace hullcheck::scenes
