// Godot makes a rigid body with several shapes only of a node that states one. So for Godot, a prop that is
// to be dynamic and has no collision yet is read as one body, and is written as such a node.
#pragma once

#include "importers/gltf/editor.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

// Gives the top node of each such prop the dynamic role, and returns those nodes.
std::set<NodeId> mark_rigid_props(Scene& scene, const ImportSettings& settings);

// Makes the node state a rigid body, with its mesh on a child. Godot drops a rigid body's scale, so that
// moves to the child too, in the file and in `scene`.
void make_rigid_prop(Editor& editor, Scene& scene, size_t node);

}  // namespace hullcheck::gltf
