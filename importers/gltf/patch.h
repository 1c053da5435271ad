// Applies edits to a glTF file's nodes and meshes.
#pragma once

#include "importers/project.h"

namespace hullcheck::gltf {

PatchedEdits patch_file(const Path& file, const Edits& edits, Project& project);

}  // namespace hullcheck::gltf
