// One asset on its way into a build: fixed and written to its destination, or stopped.
#pragma once

#include "audit/config/configuration.h"
#include "audit/results/result.h"

namespace hullcheck {

struct ImportStep {
  Path source;
  Path destination;  // A file, or a folder to put it in.
  Path depfile;      // Empty for none.
  std::string checkout_command;
};

// The source and its side files are never changed. Unless the result says `written`, nor is the destination.
// Throws UsageError.
FileResult run_import_step(ImportStep step, Configuration& configuration);

}  // namespace hullcheck
