// Godot imports a rigid body with several shapes only from a node with OMI_physics_body. So for Godot, a
// dynamic prop that has no collision yet is read as one body, and is written as such a node.
#pragma once

#include "importers/gltf/editor.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

// Gives the top node of each such prop the dynamic role, and returns those nodes.
std::set<NodeId> mark_rigid_props(Scene& scene, const ImportSettings& settings);

// Makes the node a rigid body, and moves its mesh to a child. Godot drops a rigid body's scale, so the scale
// moves to the child too, both in the file and in `scene`.
void make_rigid_prop(Editor& editor, Scene& scene, size_t node);

}  // namespace hullcheck::gltf
