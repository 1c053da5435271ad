// From a glTF document to a scene.
#pragma once

#include "importers/gltf/document.h"
#include "importers/scene.h"

namespace hullcheck::gltf {

Transform local_transform(const Json& node);

// The nodes of every scene in the file.
Scene read_scene(const Document& document, SourceFiles& files, const ReadLimits& limits);

}  // namespace hullcheck::gltf
