// Edits to a static mesh's package. They wait beside its bytes, for the editor script or the rewriter.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

// Gives each edit's place and values in the editor. Throws WriteError.
PatchedEdits patch_package(const Path& file, const Edits& edits, Project& project);

}  // namespace hullcheck::uasset
