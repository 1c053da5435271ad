// All the work on one file.
#pragma once

#include "audit/fix/revision.h"

namespace hullcheck {

// Reads files and writes none. Never throws for a bad file: that is a result.
// Its findings include the hidden ones, until they have been judged.
FileResult examine(const Job& job, Workbench& bench);

}  // namespace hullcheck
