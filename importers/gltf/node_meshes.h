// Each node's mesh as it is drawn at rest: morphed by its default weights, skinned, and instanced.
#pragma once

#include "importers/gltf/meshes.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

inline constexpr const char* gpu_instancing = "EXT_mesh_gpu_instancing";

// Fills in the nodes' `mesh`. Nodes that draw a mesh in the same way share it.
void read_node_meshes(const Json& json, Accessors& accessors, const ImportSettings& settings, Scene& scene);

}  // namespace hullcheck::gltf
