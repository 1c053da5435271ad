// Fixing a file of a format that is never changed in place, such as an Unreal package.
#pragma once

#include "audit/fix/loop.h"

namespace hullcheck {

// Fixes the file that it was imported from, where that has the same faults. Otherwise the fixes wait for its
// editor.
Repair repair_by_hand(const Subject& subject, const Revision& original, MeshStore& meshes);

}  // namespace hullcheck
