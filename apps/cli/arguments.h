// Paths as users give them: typed, with wildcards, or as a list on standard input.
#pragma once

#include "base/paths.h"

namespace hullcheck {

// As much of it as exists is spelled as on disk, so that `art` and `Art` give one report where they are one
// folder.
Path typed_path(std::string_view text);

// The same, with * and ? expanded, which neither cmd nor PowerShell does. A pattern that matches nothing
// stays as it is.
std::vector<Path> typed_paths(std::string_view text);

// One a line, or ended by NULs if there are any.
std::vector<Path> listed_on_standard_input();

}  // namespace hullcheck
