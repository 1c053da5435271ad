// libFuzzer's entry point. HULLCHECK_FUZZ names the target; `./dev fuzz` sets it.
#include "fuzz/targets.h"

// Assimp leaks a mesh when it refuses a damaged OBJ file.
// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier): LeakSanitizer's name.
extern "C" const char* __lsan_default_suppressions() { return "leak:libassimp"; }

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* const target = std::getenv("HULLCHECK_FUZZ");
  hullcheck::fuzz::run(target != nullptr ? target : "fbx", {reinterpret_cast<const char*>(data), size});
  return 0;
}
