// From the paths that a user gives to the files that they mean.
#pragma once

#include <string>
#include <vector>

#include "importers/source_files.h"

namespace hullcheck {

struct Input {
  Path path;            // As reached from the argument.
  Path root;            // The folder that was given; for a file given by itself, its own folder.
  std::string problem;  // Set for a folder that could not be listed.
  bool named = false;   // It was given by itself, not found in a folder.
};

struct Discovery {
  std::vector<Input> inputs;  // Each once: by argument, then by name.
  std::vector<std::string> empty_paths;
};

// Throws UsageError for a path that names nothing.
void check_exists(const std::string& path);

// Follows links, but enters no folder twice, and no hidden one.
Discovery discover(const std::vector<std::string>& paths);

}  // namespace hullcheck
