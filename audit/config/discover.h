// From the paths that a user gives to the files that they mean.
#pragma once

#include "base/paths.h"

namespace hullcheck {

struct Input {
  Path path;            // As reached from the argument.
  Path root;            // The folder that was given; for a file given by itself, its own folder.
  std::string problem;  // Set for a folder that could not be listed, or is not there.
  bool named = false;   // It was given by itself, not found in a folder.
};

struct Discovery {
  std::vector<Input> inputs;  // Each once: by argument, then by name.
  std::vector<Path> empty_paths;
  std::vector<Path> unread;  // Files in the folders that may hold collision, of kinds that we do not read.
};

// The ending of such a file, or nothing for any other.
std::string_view unread_ending(const Path& path);

// Throws UsageError for a path that names nothing.
void check_exists(const Path& path);

// Follows links, but enters no folder twice, no hidden one, and none that an engine generates or ignores.
Discovery discover(const std::vector<Path>& paths);

// Whether a search of a folder passes over this path within it.
bool is_passed_over(const Path& relative, bool is_folder = false);

}  // namespace hullcheck
