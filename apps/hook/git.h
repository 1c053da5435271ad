// Asking the git program about the repository that we are in.
#pragma once

#include <string>
#include <vector>

#include "base/paths.h"

namespace hullcheck {

struct Repository {
  Path top;  // Absolute. Git's names for files are relative to it.

  // These throw UsageError if git fails; git itself says why.
  std::string ask(std::vector<std::string> arguments, const Path& input = {}) const;
  std::vector<std::string> list(std::vector<std::string> arguments) const;  // For output with -z.

  // Where git keeps one of its own files, such as "hooks". It follows worktrees and core.hooksPath.
  Path own_file(const std::string& name) const;
};

Repository current_repository();

}  // namespace hullcheck
