// libFuzzer's entry point. HULLCHECK_FUZZ names the target; `./dev fuzz` sets it.
#include "fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const target = std::getenv("HULLCHECK_FUZZ");
  hullcheck::fuzz::run(target != nullptr ? target : "fbx", {reinterpret_cast<const char*>(data), size});
  return 0;
}
