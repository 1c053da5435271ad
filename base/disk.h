// Queries and simple changes on files and folders. These replace the operations of std::filesystem, which
// with MinGW do not handle network shares, junctions or long paths. Queries never throw. Changes throw
// std::system_error, with the file's name.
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
  std::error_code error;  // Set if it could not be determined whether the path exists.
};

FileStatus status_of(const Path& path);  // This and the next three follow links.
inline bool exists(const Path& path) { return status_of(path).kind != FileKind::missing; }
inline bool is_file(const Path& path) { return status_of(path).kind == FileKind::file; }
inline bool is_folder(const Path& path) { return status_of(path).kind == FileKind::folder; }

bool is_link(const Path& path);  // A symbolic link, or a junction.
bool is_same_file(const Path& a, const Path& b);

// A string that changes whenever the file is written, replaced, created or removed.
std::string stamp_of(const Path& path);

struct FolderEntry {
  Path path;
  bool is_folder = false;  // Also true for a link to a folder.
  bool is_link = false;
};

struct Listing {
  std::vector<FolderEntry> entries;  // In no order.
  std::error_code error;
};

Listing list_folder(const Path& folder);

// The last part of the path, in the letter case that it has on disk. It is returned unchanged if there is no
// such file.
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

  // Fills `bytes` unless the file ends first, and returns the count read.
  size_t read(uint64_t offset, std::span<char> bytes) const;

 private:
  Path path_;
  intptr_t handle_;
};

bool make_folder(const Path& folder);   // False if it is there already.
void make_folders(const Path& folder);  // Also makes any missing parent folders.
bool remove_file(const Path& path);     // Also removes a link or an empty folder. False on failure.
void remove_tree(const Path& path);     // Removes as much as it can. Links are not followed.
void move_file(const Path& from, const Path& to);
void copy_tree(const Path& from, const Path& to);  // Copies a file, or a folder with its contents.

// False if links are unavailable, as they are for most Windows users.
bool make_link(const Path& link, const Path& target);

void make_executable(const Path& path);

}  // namespace hullcheck::os
