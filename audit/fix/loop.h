// The fix-and-verify loop for one file. It works in memory: commit.h does the writing.
#pragma once

#include "audit/review/views.h"

namespace hullcheck {

// For `fix`, plans and verifies until nothing more can be fixed. For `apply`, verifies the job's planned
// fixes.
Repair repair(const Job& job, const Revision& original, MeshStore& meshes);

}  // namespace hullcheck
