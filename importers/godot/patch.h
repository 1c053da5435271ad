// Makes edits in a text scene.
#pragma once

#include "importers/project.h"

namespace hullcheck::godot {

PatchedEdits patch_scene(const Path& file, const Edits& edits, Project& project);

}  // namespace hullcheck::godot
