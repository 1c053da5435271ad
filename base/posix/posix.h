// Helpers shared by the POSIX sources, and the functions that base/linux or base/macos must provide.
#pragma once

#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/os.h"

namespace hullcheck::os {

[[noreturn]] inline void fail(const std::string& doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

struct Descriptor {
  int number = -1;

  explicit Descriptor(int descriptor) : number(descriptor) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }
};

double cpu_seconds_of(pid_t process);  // 0 if there is no such process.

inline bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

// False at the end of the stream.
inline bool read_some(int descriptor, std::string& bytes) {
  std::array<char, 1 << 16> block;  // Filled by the read.
  const ssize_t count = read(descriptor, block.data(), block.size());
  bytes.append(block.data(), std::max<ssize_t>(count, 0));
  return count > 0 || (count < 0 && errno == EINTR);
}

// False, with errno set, on failure.
bool exchange_names(const Path& a, const Path& b);

std::array<timespec, 2> times_of(const struct stat& status);  // The file's mtime and ctime.

Path program_for_workers();

// Makes this process end when the one that started it does.
void prepare_worker();

}  // namespace hullcheck::os
