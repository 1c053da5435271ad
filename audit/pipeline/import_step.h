// The `import` command: each asset is fixed and written to its destination, or held back if it stays faulty.
#pragma once

#include "audit/batch/batch.h"

namespace hullcheck {

struct ImportStep {
  Path source;       // A file or a folder.
  Path destination;  // A file, or a folder to put the source's files in.
  Path depfile;      // Empty for none.
  std::string checkout_command;
  BaselineChoice baseline;
  size_t workers = 1;
};

// Sources and their side files are never changed. A destination changes only if its result says `written`.
// Throws UsageError.
Run run_import_step(const ImportStep& step, Configuration& configuration);

}  // namespace hullcheck
