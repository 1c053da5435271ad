// Fixing a file of a format that is never changed in place, such as an Unreal package.
#pragma once

#include "audit/fix/loop.h"

namespace hullcheck {

// Fixes the source file that the subject was imported from, if the source has the same faults. Otherwise the
// fixes are left to be made in the engine's editor.
Repair repair_by_hand(const Subject& subject, const Revision& original, MeshStore& meshes);

}  // namespace hullcheck
