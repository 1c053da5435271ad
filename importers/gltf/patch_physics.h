// Edits colliders that a physics extension defines, using the same revision of the extension as the file.
#pragma once

#include "importers/gltf/editor.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

// The physics-extension collider whose slot and JSON layout an edit should follow, if any. This is the edited
// collider or, for an edit with no site, the file's first such collider that is not a trigger.
std::optional<Address> physics_model(const Asset& asset, const Edit& edit);

// Returns the name of the node that holds the result.
std::string write_physics_edit(Editor& editor, const Scene& scene, const Address& model, const Edit& edit);

// Call once, after all edits: a later edit may add children to a node whose collider was removed.
void remove_emptied_nodes(Editor& editor, const Json& before);

// The -rigid suffix gives a rigid body only one hull. These two functions convert such a body to
// OMI_physics_body, which Godot reads from 4.3 on. The first returns a child node for the caller to add.
Json take_mesh_for_a_child(Editor& editor, NodeId id);
void state_rigid_body(Editor& editor, NodeId id);

bool states_a_body(const Json& node);
PatchedEdit add_to_stated_body(Editor& editor, const Scene& scene, const Edit& edit);

}  // namespace hullcheck::gltf
