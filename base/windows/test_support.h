// Tests that need a child process start the test program again as that child.
#pragma once

#include <string>
#include <vector>

namespace hullcheck::test {

// Acts as the child process if the arguments ask for that, and then never returns.
void play_a_part(const std::vector<std::string>& arguments);

}  // namespace hullcheck::test
