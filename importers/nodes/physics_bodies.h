// Builds the bodies that a file defines with physics data rather than with node names.
#pragma once

#include "importers/nodes/node_uses.h"

namespace hullcheck {

// A body starts at a node with a role, or at a collider with no such node above it. The body includes the
// meshes and colliders below that node. Returns the body of each node, if it has one.
std::vector<std::optional<size_t>> add_physics_bodies(const Scene& scene, const std::vector<NodeUse>& uses,
                                                      std::vector<Body>& bodies);

}  // namespace hullcheck
