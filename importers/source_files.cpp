#include "importers/source_files.h"

#include "base/os.h"

namespace hullcheck {

Bytes SourceFiles::held(const Path& path) const {
  const auto found = all.find(path.lexically_normal());
  return found == all.end() ? nullptr : found->second.bytes;
}

Bytes SourceFiles::pending(const Path& path) const {
  const auto found = all.find(path.lexically_normal());
  return found == all.end() ? nullptr : found->second.pending;
}

std::string SourceFiles::read_start(const Path& path, size_t size) const {
  if (const Bytes bytes = held(path)) return bytes->substr(0, size);
  try {
    return read_file(path, limit_mb, size);
  } catch (const ReadError&) {
    return {};  // A later full read reports the error.
  }
}

std::string SourceFiles::read_end(const Path& path, size_t size) const {
  if (const Bytes bytes = held(path)) return bytes->size() < size ? "" : bytes->substr(bytes->size() - size);
  const uint64_t whole = os::status_of(path).size;
  std::string end(size, '\0');
  try {
    return whole >= size && os::InputFile(path).read(whole - size, end) == size ? end : "";
  } catch (const std::system_error&) {
    return {};  // A later full read reports the error.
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
  SourceFile& file = all[*touched.insert(path.lexically_normal()).first];
  if (!file.bytes) {
    file.stamp = os::stamp_of(path);
    file.bytes = share(read_file(path, limit_mb));
  }
  if (file.bytes->empty()) refuse("is empty");
  if (is_lfs_pointer(*file.bytes)) refuse("is a Git LFS pointer, not the asset itself; run `git lfs pull`");
  return file.bytes;
}

Bytes read_asset_file(const Path& path, SourceFiles& files) {
  try {
    return files.read(path);
  } catch (const ReadError& error) {
    refuse("the file {}", error.what());
  }
}

}  // namespace hullcheck
