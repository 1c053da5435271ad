// Applies edits to an FBX file's nodes and meshes.
#pragma once

#include "importers/project.h"

namespace hullcheck::fbx {

PatchedEdits patch_file(const Path& file, const Edits& edits, Project& project);

}  // namespace hullcheck::fbx
