// Installs and removes the pre-commit hook.
#pragma once

#include <string>
#include <vector>

#include "apps/hook/git.h"

namespace hullcheck {

// The hook first runs any hook that was already there, then `program hook run FLAG...`. Installing again only
// updates the program and the flags. Both functions return a message for the user, or throw UsageError.
std::string install_hook(const Repository& repository, const Path& program,
                         const std::vector<std::string>& flags);
std::string uninstall_hook(const Repository& repository);

}  // namespace hullcheck
