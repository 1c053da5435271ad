// All the work on one file.
#pragma once

#include "audit/fix/revision.h"

namespace hullcheck {

// Reads files and writes none. A bad file gives a result, never an exception. The result still includes the
// hidden findings, which results/judge.h sets aside later.
FileResult examine(const Job& job, Workbench& bench);

}  // namespace hullcheck
