#include "importers/source_files.h"

#include <cerrno>
#include <fstream>

#include "importers/read_error.h"

namespace hullcheck {

namespace {

std::string read_up_to(const Path& path, size_t most, size_t limit_mb) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) refuse("is missing");
  if (error) refuse("cannot be opened: {}", error.message());
  if (!is_regular_file(status)) refuse("is not a regular file");
  const size_t size = std::min<size_t>(std::filesystem::file_size(path, error), most);
  if (error) refuse("cannot be opened: {}", error.message());
  check_megabytes(size, limit_mb, "size", "file_mb");

  std::ifstream stream(path, std::ios::binary);
  if (!stream) refuse("cannot be opened: {}", std::generic_category().message(errno));
  std::string bytes(size, '\0');
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) refuse("could not be read to its end");
  return bytes;
}

}  // namespace

std::string read_file(const Path& path, size_t limit_mb) { return read_up_to(path, SIZE_MAX, limit_mb); }

bool is_within(const Path& path, const Path& folder) {
  std::error_code error;
  const auto real = [&](const Path& place) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(place.empty() ? "." : place), error);
  };
  const Path relative = real(path).lexically_relative(real(folder));
  return !relative.empty() && *relative.begin() != "..";
}

std::string SourceFiles::read_start(const Path& path, size_t size) const {
  if (const auto found = files_.find(path.lexically_normal()); found != files_.end())
    return found->second->substr(0, size);
  try {
    return read_up_to(path, size, limit_mb_);
  } catch (const ReadError&) {
    return {};  // Reading it in full gives the cause.
  }
}

Bytes SourceFiles::read_if_there(const Path& path) {
  try {
    return read(path);
  } catch (const ReadError&) {
    return nullptr;
  }
}

Bytes SourceFiles::read(const Path& path) {
  const Path key = path.lexically_normal();
  auto found = files_.find(key);
  if (found == files_.end()) {
    absent_.insert(key);  // Until it has been read.
    found = files_.emplace(key, share(read_file(path, limit_mb_))).first;
    absent_.erase(key);
  }
  if (found->second->empty()) refuse("is empty");
  if (found->second->starts_with("version https://git-lfs")) {
    refuse("is a Git LFS pointer, not the asset itself; run `git lfs pull`");
  }
  return found->second;
}

}  // namespace hullcheck
