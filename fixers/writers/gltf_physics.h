// Edits to colliders that a physics extension states, written in the file's own revision.
#pragma once

#include "fixers/writers/gltf_patch.h"
#include "importers/scene.h"

namespace hullcheck::gltf {

// The collider whose place and spelling an edit follows, if it is a physics one. For a body that has none,
// that is any in the file.
const Collider* physics_model(const Asset& asset, const Edit& edit);

// Returns the name of the node that holds the result.
std::string write_physics_edit(Patch& patch, const Scene& scene, const Asset& asset, const Edit& edit);

// Call once, after all edits: they may still hang new nodes on one whose collider went.
void remove_emptied_nodes(Patch& patch, const Json& before);

}  // namespace hullcheck::gltf
