// The fix-and-verify loop for one file. It works in memory: audit/write puts its outputs on disk.
#pragma once

#include "audit/fix/views.h"

namespace hullcheck {

// For `fix`, plans and verifies until nothing more can be fixed. For `apply`, verifies the job's planned
// fixes. `root` is the folder, given by the user, outside which nothing may be written.
Repair repair(const Subject& subject, const Revision& original, const Path& root, MeshStore& meshes);

}  // namespace hullcheck
