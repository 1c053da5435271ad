#include "importers/source_files.h"

#include <cerrno>
#include <fstream>

#include "importers/read_error.h"

namespace hullcheck {

std::string read_file(const Path& path, size_t limit_mb) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) refuse("is missing");
  if (error) refuse("cannot be opened: {}", error.message());
  if (!is_regular_file(status)) refuse("is not a regular file");
  const size_t size = std::filesystem::file_size(path, error);
  if (error) refuse("cannot be opened: {}", error.message());
  check_megabytes(size, limit_mb, "size", "file_mb");

  std::ifstream stream(path, std::ios::binary);
  if (!stream) refuse("cannot be opened: {}", std::generic_category().message(errno));
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) refuse("could not be read to its end");
  return bytes;
}

Bytes SourceFiles::read(const Path& path) {
  const Path key = path.lexically_normal();
  auto found = files_.find(key);
  if (found == files_.end()) found = files_.emplace(key, share(read_file(path, limit_mb_))).first;
  if (found->second->empty()) refuse("is empty");
  if (found->second->starts_with("version https://git-lfs")) {
    refuse("is a Git LFS pointer, not the asset itself; run `git lfs pull`");
  }
  return found->second;
}

}  // namespace hullcheck
