// Applies a mesh's pending edits to a copy of its package, without the editor. The output has not been tested
// in a real Unreal editor.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

// Returns the copy's bytes, after checking that they read back as the patched mesh. Throws WriteError for a
// package with anything unfamiliar in it, and ReadError for a damaged one.
std::string rewrite_package(const Path& file, Project& project);

}  // namespace hullcheck::uasset
