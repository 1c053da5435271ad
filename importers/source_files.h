// The bytes behind an asset: each file is read from disk once, and can be replaced in memory.
// What has been read is the asset's list of dependencies.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "importers/settings.h"

namespace hullcheck {

using Path = std::filesystem::path;
using Bytes = std::shared_ptr<const std::string>;

inline Bytes share(std::string bytes) { return std::make_shared<const std::string>(std::move(bytes)); }

// Throws ReadError, with a cause that completes "the file ...".
std::string read_file(const Path& path, size_t limit_mb = ReadLimits{}.file_mb);

// Whether `path` is in `folder` or below it, once links are followed.
bool is_within(const Path& path, const Path& folder);

// Copies share their bytes.
class SourceFiles {
 public:
  explicit SourceFiles(const ReadLimits& limits = {}) : limit_mb_(limits.file_mb) {}

  // Also refuses empty files and Git LFS pointers.
  Bytes read(const Path& path);
  Bytes read_if_there(const Path& path);                        // Null if it cannot be read.
  std::string read_start(const Path& path, size_t size) const;  // Up to so many bytes, which are not kept.
  const std::set<Path>& absent() const { return absent_; }      // Those that could not be read.
  void replace(const Path& path, Bytes bytes) { files_[path.lexically_normal()] = std::move(bytes); }
  const std::map<Path, Bytes>& all() const { return files_; }

 private:
  size_t limit_mb_;
  std::map<Path, Bytes> files_;
  std::set<Path> absent_;
};

}  // namespace hullcheck
