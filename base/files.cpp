#include "base/files.h"

#include "base/disk.h"

namespace hullcheck {

std::string read_file(const Path& path, size_t limit_mb, size_t most) {
  const os::FileStatus status = os::status_of(path);
  if (status.error) refuse("cannot be opened: {}", status.error.message());
  if (status.kind == os::FileKind::missing) refuse("is missing");
  if (status.kind != os::FileKind::file) refuse("is not a regular file");
  const size_t size = std::min<size_t>(status.size, most);
  check_megabytes(size, limit_mb, "size", "file_mb");

  try {
    const os::InputFile file(path);
    std::string bytes(size, '\0');
    if (file.read(0, bytes) != size) refuse("could not be read to its end");
    return bytes;
  } catch (const std::system_error& error) {
    refuse("cannot be opened: {}", error.code().message());
  }
}

}  // namespace hullcheck
