// Exposes the ooz decoder under Oodle's name, OodleLZ_Decompress. wasm2c has translated ooz from WebAssembly
// to C. The module can access only its own block of memory, so a hostile file can at worst make it trap. This
// file is in C because a trap exits through longjmp.
#include <stdatomic.h>
#include <string.h>

#include "ooz.h"
#include "wasm-rt-exceptions.h"
#include "wasm-rt-impl.h"

// The pinned release of ooz has minified, one-letter names.
#define Host w2c_a
#define host_grow_memory w2c_a_a
#define host_copy_memory w2c_a_b
#define module_memory w2c_ooz_c
#define module_start w2c_ooz_d
#define module_allocate w2c_ooz_e
#define module_release w2c_ooz_f
#define module_decode w2c_ooz_g

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

// In bytes.
enum {
  page_size = 1 << 16,
  // Unreal's blocks are 256 kB.
  overrun = 64,  // How far ooz may write past its output.
  largest_block = 64 << 20,
  largest_memory = 4 * largest_block,
};

struct Host {
  w2c_ooz module;
  bool is_running;
};

// Starting the module takes longer than decoding a block, so all callers share one instance.
static struct Host shared_host;
static atomic_flag shared_host_is_busy = ATOMIC_FLAG_INIT;

u32 host_grow_memory(struct Host* host, u32 size) {
  wasm_rt_memory_t* memory = module_memory(&host->module);
  if (size <= memory->size) return true;
  if (size > largest_memory) return false;
  wasm_rt_grow_memory(memory, (size - memory->size + page_size - 1) / page_size);
  return size <= memory->size;
}

// The pointer is valid only until the module next runs, because its memory may then move.
static u8* span_in(struct Host* host, u32 address, u32 size) {
  const wasm_rt_memory_t* memory = module_memory(&host->module);
  if ((u64)address + size > memory->size) wasm_rt_trap(WASM_RT_TRAP_OOB);
  return memory->data + address;
}

void host_copy_memory(struct Host* host, u32 to, u32 from, u32 size) {
  memmove(span_in(host, to, size), span_in(host, from, size), size);
}

static bool decode(struct Host* host, const void* stored, u32 stored_size, void* raw, u32 raw_size) {
  if (!host->is_running) {
    wasm2c_ooz_instantiate(&host->module, host);
    host->is_running = true;
    module_start(&host->module);
  }
  const u32 input = module_allocate(&host->module, stored_size);
  const u32 output = module_allocate(&host->module, raw_size + overrun);
  if (input == 0 || output == 0) return false;
  memcpy(span_in(host, input, stored_size), stored, stored_size);
  if (module_decode(&host->module, input, stored_size, output, raw_size) != raw_size) return false;
  memcpy(raw, span_in(host, output, raw_size), raw_size);
  module_release(&host->module, output);
  module_release(&host->module, input);
  return true;
}

static bool decode_unless_trapped(struct Host* host, const void* stored, u32 stored_size, void* raw,
                                  u32 raw_size) {
  if (wasm_rt_impl_try() != WASM_RT_TRAP_NONE) return false;
  return decode(host, stored, stored_size, raw, raw_size);
}

static void discard_module(struct Host* host) {
  if (host->is_running) wasm2c_ooz_free(&host->module);
  *host = (struct Host){0};
}

// Returns raw_size, or 0 on failure. Oodle's ten further arguments are options that ooz lacks.
// NOLINTBEGIN(readability-identifier-naming,misc-unused-parameters)
EXPORTED intptr_t OodleLZ_Decompress(const void* stored, intptr_t stored_size, void* raw, intptr_t raw_size,
                                     int32_t fuzz_safe, int32_t check_crc, int32_t verbosity, void* base,
                                     intptr_t base_size, void* callback, void* callback_data, void* scratch,
                                     intptr_t scratch_size, int32_t thread_phase) {
  if (stored_size <= 0 || stored_size > largest_block || raw_size <= 0 || raw_size > largest_block) return 0;
  // C's mutexes are missing on Windows and macOS. A block takes a millisecond, so a second caller can spin.
  while (atomic_flag_test_and_set(&shared_host_is_busy)) {
  }
  static bool is_prepared = false;
  if (!is_prepared) wasm_rt_init();
  is_prepared = true;
  const bool is_decoded = decode_unless_trapped(&shared_host, stored, stored_size, raw, raw_size);
  if (!is_decoded) discard_module(&shared_host);  // A bad block may have damaged its heap.
  atomic_flag_clear(&shared_host_is_busy);
  return is_decoded ? raw_size : 0;
}
// NOLINTEND(readability-identifier-naming,misc-unused-parameters)
