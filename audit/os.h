// Every call to the operating system that the standard library lacks. A port rewrites os.cpp alone.
#pragma once

#include <cstdio>

namespace hullcheck::os {

bool is_terminal(std::FILE* stream);

}  // namespace hullcheck::os
