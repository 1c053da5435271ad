// Edits to colliders that a physics extension states, written in the file's own revision.
#pragma once

#include "importers/gltf/editor.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

// The collider whose place and spelling an edit follows, if it is a physics one. For a body that has none,
// that is any in the file.
std::optional<Address> physics_model(const Asset& asset, const Edit& edit);

// Returns the name of the node that holds the result.
std::string write_physics_edit(Editor& editor, const Scene& scene, const Address& model, const Edit& edit);

// Call once, after all edits: they may still hang new nodes on one whose collider went.
void remove_emptied_nodes(Editor& editor, const Json& before);

// A name can ask for only one hull on a rigid body. These two restate such a body with OMI_physics_body,
// which Godot reads from 4.3 on. The first returns a child for the caller to add.
Json take_mesh_for_a_child(Editor& editor, NodeId id);
void state_rigid_body(Editor& editor, NodeId id);

bool states_a_body(const Json& node);
PatchedEdit add_to_stated_body(Editor& editor, const Scene& scene, const Edit& edit);

}  // namespace hullcheck::gltf
