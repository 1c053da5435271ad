// The command line as a whole, for each system's `main`.
#pragma once

#include <functional>
#include <string>

namespace hullcheck {

bool is_command(const std::string& word);

// Returns the exit code of `work`. If `work` throws, prints the message and returns 2.
int run_as_the_program(const std::function<int()>& work);

int run_command_line(int argc, char** argv);

}  // namespace hullcheck
