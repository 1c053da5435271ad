// The test program's start.
#include <gmock/gmock.h>

#ifdef _WIN32
#include "base/windows/test_support.h"
#endif

int main(int argc, char** argv) {
#ifdef _WIN32
  hullcheck::test::play_a_part({argv + 1, argv + argc});
#endif
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
