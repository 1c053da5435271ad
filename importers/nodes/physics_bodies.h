// Bodies that a file states outright, rather than by naming its nodes.
#pragma once

#include "importers/nodes/node_uses.h"

namespace hullcheck {

// A body is a node that states a role, or a collider under none, with the meshes and colliders below it.
// Returns, for each node, the body that took its mesh.
std::vector<std::optional<size_t>> add_physics_bodies(const Scene& scene, const std::vector<NodeUse>& uses,
                                                      std::vector<Body>& bodies);

}  // namespace hullcheck
