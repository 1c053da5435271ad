// Records edits to a static mesh's package as pending, without changing its bytes. The editor script or the
// rewriter applies them.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

// Returns the name and values that each edited shape has in the editor. Throws WriteError.
PatchedEdits patch_package(const Path& file, const Edits& edits, Project& project);

}  // namespace hullcheck::uasset
