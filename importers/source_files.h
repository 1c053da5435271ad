// The contents of a project's files. Each file is read from disk once, and can be replaced in memory.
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
  std::string stamp;  // The file's stamp just before it was read. Empty for bytes that are only in memory.
  Bytes pending;  // Edits waiting to be applied in the engine's editor. Only the file's format reads them.
};

// Copies share their bytes. Paths are kept in their normal form.
struct SourceFiles {
  size_t limit_mb = default_file_mb;
  std::map<Path, SourceFile, ByText> all;  // Every file that has been asked for.
  std::set<Path, ByText> touched;          // The files asked for since this set was last cleared.

  // Throws ReadError, with a cause that completes "the file ...". Also refuses empty files and LFS pointers.
  Bytes read(const Path& path);
  Bytes read_if_there(const Path& path);  // Null if it cannot be read.
  // Reads up to `size` bytes from the start of the file, without caching them.
  std::string read_start(const Path& path, size_t size) const;
  // Reads the last `size` bytes, without caching them. Empty if the file is shorter.
  std::string read_end(const Path& path, size_t size) const;

  Bytes held(const Path& path) const;  // Null unless the file has been read.
  void replace(const Path& path, Bytes bytes) { all[path.lexically_normal()] = {std::move(bytes)}; }

  Bytes pending(const Path& path) const;  // Null if the file has no pending edits.
  void set_pending(const Path& path, Bytes edits) { all[path.lexically_normal()].pending = std::move(edits); }
};

// Like SourceFiles::read, but the error is a whole clause that starts with "the file".
Bytes read_asset_file(const Path& path, SourceFiles& files);

}  // namespace hullcheck
