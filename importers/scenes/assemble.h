// Converts a Tree to an Asset, arranged so that each fault is found only once.
#pragma once

#include "importers/project.h"
#include "importers/scenes/tree.h"

namespace hullcheck::scenes {

// An unmodified prefab instance stays an Instance. The bodies of a modified instance become bodies of the
// scene, and record their originals. A body that the scene repeats is built once and then instanced.
Asset assemble(const Tree& tree, Project& project);

}  // namespace hullcheck::scenes
