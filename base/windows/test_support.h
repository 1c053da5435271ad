// Tests of processes start the test program again, as the other process.
#pragma once

#include <string>
#include <vector>

namespace hullcheck::test {

// Never returns if the arguments name a part to play.
void play_a_part(const std::vector<std::string>& arguments);

}  // namespace hullcheck::test
