// Where an Oodle decoder may come from. Loading a library runs its code, so no place is ever taken from
// the project that is being audited.
#pragma once

#include "base/os.h"

namespace hullcheck::uasset {

constexpr const char* engine_oodle_file = os::is_windows ? "oo2core_9_win64.dll" : "liboo2corelinux64.so.9";

constexpr std::string_view no_oodle = "none";  // As the chosen library, it turns decoding off.

// The chosen library alone, if there is one. Otherwise ours, and then those of the user's engines, with the
// engine of the package's project first.
std::vector<Path> oodle_libraries(const Path& chosen, const Path& package);

// Differs whenever one of those libraries comes, goes or changes.
std::string oodle_stamp(const Path& chosen);

}  // namespace hullcheck::uasset
