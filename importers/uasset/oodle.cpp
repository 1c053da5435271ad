#include "importers/uasset/oodle.h"

#include "base/os.h"
#include "importers/uasset/oodle_places.h"

namespace hullcheck::uasset {
namespace {

// Returns the decoded size, or 0.
using OodleDecompress = intptr_t(const void* stored, intptr_t stored_size, void* raw, intptr_t raw_size,
                                 int32_t fuzz_safe, int32_t check_crc, int32_t verbosity, void* base,
                                 intptr_t base_size, void* callback, void* callback_data, void* scratch,
                                 intptr_t scratch_size, int32_t thread_phase);

BlockDecoder decoder_in(const Path& library) {
  auto* decompress = reinterpret_cast<OodleDecompress*>(os::load_function(library, "OodleLZ_Decompress"));
  return [decompress, library](std::string_view block, size_t raw_size, std::string& raw) {
    constexpr size_t overrun = 64;  // In bytes: how far a native build of ooz may write past its output.
    constexpr int32_t fuzz_safe = 1;
    constexpr int32_t whole_decode = 3;  // Both phases, in this thread.
    const size_t start = raw.size();
    raw.resize(start + raw_size + overrun);
    const intptr_t size = decompress(block.data(), block.size(), &raw[start], raw_size, fuzz_safe, 0, 0,
                                     nullptr, 0, nullptr, nullptr, nullptr, 0, whole_decode);
    if (static_cast<size_t>(size) != raw_size)
      refuse("the file is damaged: its mesh data does not decompress with {}", library.filename());
    raw.resize(start + raw_size);
  };
}

}  // namespace

BlockDecoder load_oodle(const std::vector<Path>& libraries) {
  std::string failure;
  for (const Path& library : libraries) {
    try {
      return decoder_in(library);
    } catch (const std::runtime_error& error) {
      if (failure.empty()) failure = error.what();
    }
  }
  if (!failure.empty()) throw MeshOutOfReach(fmt::format("the Oodle decoder did not load ({})", failure));
  throw MeshOutOfReach(
      fmt::format("Unreal 5 compresses it with Oodle, and there is no decoder ({}, or "
                  "give your engine's {} to --oodle-library)",
                  os::is_windows ? "put " HULLCHECK_OOZ_FILE " beside the program"
                                 : "build hullcheck with HULLCHECK_OOZ=ON",
                  engine_oodle_file));
}

}  // namespace hullcheck::uasset
