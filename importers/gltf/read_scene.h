// Converts a glTF document to a Scene.
#pragma once

#include "importers/gltf/document.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

Transform local_transform(const Json& node);

// Whether the node should take its parent's name. A quantised mesh needs an extra transform, so gltfpack
// moves the mesh from its named node to a nameless child.
bool is_named_by_parent(const Json& json, NodeId node, NodeId parent);

// The nodes of every scene in the file.
Scene read_scene(const Document& document, SourceFiles& files, const ImportSettings& settings);

}  // namespace hullcheck::gltf
