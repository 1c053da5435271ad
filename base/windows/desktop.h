// What a program needs when it is started from Explorer rather than from a command line.
#pragma once

#include "base/paths.h"

namespace hullcheck::os {

// As a double click would. False if no program opens such files.
bool open_for_the_user(const Path& file);

// A window that was made for this process closes with it, and what it shows is lost. If ours is one, this
// waits for a key.
void keep_the_window_open();

}  // namespace hullcheck::os
