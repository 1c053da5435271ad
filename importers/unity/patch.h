// Makes edits in a prefab or a scene. Every other byte stays as it was.
#pragma once

#include "importers/project.h"

namespace hullcheck::unity {

PatchedEdits patch_file(const Path& file, const Edits& edits, Project& project);  // Throws WriteError.

}  // namespace hullcheck::unity
