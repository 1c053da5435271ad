// Paths as users give them: typed, with wildcards, or as a list on standard input.
#pragma once

#include "base/paths.h"

namespace hullcheck {

// The part of the path that exists takes its letter case from the disk. Where `art` and `Art` are one folder,
// they then give the same report.
Path typed_path(std::string_view text);

// Like `typed_path`, but expands * and ?, which neither cmd nor PowerShell does. A pattern that matches
// nothing is returned unchanged.
std::vector<Path> typed_paths(std::string_view text);

// The paths are separated by NULs if the input has any, and otherwise by line breaks.
std::vector<Path> listed_on_standard_input();

}  // namespace hullcheck
