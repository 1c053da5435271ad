// Asking about files and folders, and simple changes to them. These stand in for the operations of
// std::filesystem, which with MinGW see neither network shares, nor junctions, nor long paths.
// Questions never throw. Changes throw std::system_error, with the file's name.
#pragma once

#include <cstdint>
#include <span>
#include <system_error>

#include "base/paths.h"

namespace hullcheck::os {

enum class FileKind { missing, file, folder, other };

struct FileStatus {
  FileKind kind = FileKind::missing;
  uint64_t size = 0;
  std::error_code error;  // Why it is not known whether anything is there.
};

FileStatus status_of(const Path& path);  // Links are followed, here and in the next three.
inline bool exists(const Path& path) { return status_of(path).kind != FileKind::missing; }
inline bool is_file(const Path& path) { return status_of(path).kind == FileKind::file; }
inline bool is_folder(const Path& path) { return status_of(path).kind == FileKind::folder; }

bool is_link(const Path& path);  // A symbolic link, or a junction.
bool is_same_file(const Path& a, const Path& b);

// Differs whenever the file has been written, replaced, made or removed.
std::string stamp_of(const Path& path);

struct FolderEntry {
  Path path;
  bool is_folder = false;  // Or a link to one.
  bool is_link = false;
};

struct Listing {
  std::vector<FolderEntry> entries;  // In no order.
  std::error_code error;
};

Listing list_folder(const Path& folder);

// The last part of the path as its folder spells it, which may be in another letter case. It is the part
// itself if there is no such file.
Path name_on_disk(const Path& path);

// An absolute path with its links followed, as far as it exists.
Path follow_links(const Path& absolute);

Path current_folder();
void set_current_folder(const Path& folder);

class InputFile {
 public:
  explicit InputFile(const Path& path);  // It waits briefly for a file that another program has locked.
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  size_t read(uint64_t offset, std::span<char> bytes) const;  // It fills them, unless the file ends first.

 private:
  Path path_;
  intptr_t handle_;
};

bool make_folder(const Path& folder);   // False if it is there already.
void make_folders(const Path& folder);  // With those above it.
bool remove_file(const Path& path);     // Or a link, or an empty folder. False if it could not be removed.
void remove_tree(const Path& path);     // As much as can be removed. Links are not followed.
void move_file(const Path& from, const Path& to);
void copy_tree(const Path& from, const Path& to);  // A file, or a folder with all that is in it.

// False where links cannot be had, as for most users of Windows.
bool make_link(const Path& link, const Path& target);

void make_executable(const Path& path);

}  // namespace hullcheck::os
