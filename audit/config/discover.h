// Expands the paths that a user gives into a list of asset files.
#pragma once

#include "base/paths.h"

namespace hullcheck {

struct Input {
  Path path;            // As reached from the argument.
  Path root;            // The folder that was given, or the parent folder of a file that was given directly.
  std::string problem;  // Set for a folder that could not be listed, or is not there.
  bool named = false;   // True if the file was given directly, not found in a folder.
};

struct Discovery {
  std::vector<Input> inputs;  // Without duplicates, ordered by argument and then by name.
  std::vector<Path> empty_paths;
  std::vector<std::pair<Path, std::string>>
      folders;  // Each that was listed, with its stamp from just before.
  // Files that may hold collision, but are in formats that hullcheck does not read.
  std::vector<Path> unread;
};

// Returns the file's extension if it belongs in `Discovery::unread`, and otherwise an empty string.
std::string_view unread_ending(const Path& path);

// Throws UsageError if the path does not exist.
void check_exists(const Path& path);

// Follows links, but enters no folder twice. Skips hidden folders, and those that an engine generates or
// ignores.
Discovery discover(const std::vector<Path>& paths);

// Whether searching a folder skips this path, which is relative to that folder.
bool is_passed_over(const Path& relative, bool is_folder = false);

}  // namespace hullcheck
