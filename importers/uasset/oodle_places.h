// Where to look for an Oodle decoder. Loading a library runs its code, so no path is ever taken from the
// project that is being audited.
#pragma once

#include "base/os.h"

namespace hullcheck::uasset {

constexpr const char* engine_oodle_file = os::is_windows ? "oo2core_9_win64.dll" : "liboo2corelinux64.so.9";

constexpr std::string_view no_oodle = "none";  // Choosing this as the library turns decoding off.

// The libraries to try, in order. If one was chosen, it is the only one. Otherwise hullcheck's decoder comes
// first, then those of the installed engines, starting with the engine that the package's project uses.
std::vector<Path> oodle_libraries(const Path& chosen, const Path& package);

// A cache stamp that changes whenever one of those libraries is added, removed or changed.
std::string oodle_stamp(const Path& chosen);

}  // namespace hullcheck::uasset
