// What a program needs when it is started from Explorer rather than from a command line.
#pragma once

#include "base/paths.h"

namespace hullcheck::os {

// Opens the file as a double click would. False if no program opens such files.
bool open_for_the_user(const Path& file);

// Waits for a key if the console window was created for this process. Such a window closes with the process,
// and its output would be lost.
void keep_the_window_open();

}  // namespace hullcheck::os
