// Making a mesh's pending edits in a copy of its package, with no editor. No editor has opened the result.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

// The copy's bytes, which read back as the patched definition. Throws WriteError for a package with anything
// unfamiliar in it, and ReadError for a damaged one.
std::string rewrite_package(const Path& file, Project& project);

}  // namespace hullcheck::uasset
