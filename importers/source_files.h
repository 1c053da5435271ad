// The bytes behind a project: each file is read from disk once, and can be replaced in memory.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "base/files.h"

namespace hullcheck {

using Bytes = std::shared_ptr<const std::string>;

inline Bytes share(std::string bytes) { return std::make_shared<const std::string>(std::move(bytes)); }

inline bool is_lfs_pointer(std::string_view bytes) { return bytes.starts_with("version https://git-lfs"); }

struct SourceFile {
  Bytes bytes;        // Null if it could not be read.
  std::string stamp;  // From just before it was read; empty for bytes that are only in memory.
  Bytes pending;      // Edits that wait for the file's own editor. Only its format reads them.
};

// Copies share their bytes. Paths are kept in their normal form.
struct SourceFiles {
  size_t limit_mb = default_file_mb;
  std::map<Path, SourceFile> all;  // Every file that has been asked for.
  std::set<Path> touched;          // Those asked for since this was last cleared.

  // Throws ReadError, with a cause that completes "the file ...". Also refuses empty files and LFS pointers.
  Bytes read(const Path& path);
  Bytes read_if_there(const Path& path);                        // Null if it cannot be read.
  std::string read_start(const Path& path, size_t size) const;  // Up to so many bytes, which are not kept.
  std::string read_end(const Path& path, size_t size) const;    // Likewise. Empty if it has fewer.

  Bytes held(const Path& path) const;  // Null unless it has been read.
  void replace(const Path& path, Bytes bytes) { all[path.lexically_normal()] = {std::move(bytes)}; }

  Bytes pending(const Path& path) const;  // Null without any.
  void set_pending(const Path& path, Bytes edits) { all[path.lexically_normal()].pending = std::move(edits); }
};

// The bytes, or a refusal that is worded for the asset itself.
Bytes read_asset_file(const Path& path, SourceFiles& files);

}  // namespace hullcheck
