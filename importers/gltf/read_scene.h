// From a glTF document to a scene.
#pragma once

#include "importers/gltf/document.h"
#include "importers/nodes/scene.h"

namespace hullcheck::gltf {

Transform local_transform(const Json& node);

// A quantised mesh needs a transform of its own, so gltfpack moves it from its named node to a nameless
// child.
bool is_named_by_parent(const Json& json, NodeId node, NodeId parent);

// The nodes of every scene in the file.
Scene read_scene(const Document& document, SourceFiles& files, const ImportSettings& settings);

}  // namespace hullcheck::gltf
