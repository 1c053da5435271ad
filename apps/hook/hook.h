// The pre-commit hook's script, in and out of a repository's hooks folder.
#pragma once

#include <string>
#include <vector>

#include "apps/hook/git.h"

namespace hullcheck {

// The hook runs `program hook run FLAG...`, after any hook that was there. Installing again changes only
// those. Each returns what to tell the user, or throws UsageError.
std::string install_hook(const Repository& repository, const Path& program,
                         const std::vector<std::string>& flags);
std::string uninstall_hook(const Repository& repository);

}  // namespace hullcheck
