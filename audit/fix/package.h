// Fixing an Unreal package, which is never written.
#pragma once

#include "audit/fix/loop.h"

namespace hullcheck {

// Fixes the package's source file where that has the same faults. Otherwise the fixes are to be entered by
// hand.
void repair_package(const Job& job, const Revision& package, FileResult& result);

}  // namespace hullcheck
