// Runs git to query the current repository.
#pragma once

#include <string>
#include <vector>

#include "base/paths.h"

namespace hullcheck {

struct Repository {
  Path top;  // The absolute path of the working copy. Git's file names are relative to it.

  // Both throw UsageError if git fails. Git prints the reason itself.
  std::string ask(std::vector<std::string> arguments, const Path& input = {}) const;
  std::vector<std::string> list(std::vector<std::string> arguments) const;  // Splits the output of -z.

  // The path of one of git's internal files, such as "hooks". It respects worktrees and core.hooksPath.
  Path own_file(const std::string& name) const;
};

Repository current_repository();

}  // namespace hullcheck
