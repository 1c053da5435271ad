// The parts of disk.h that are the same on every system.
#include "base/disk.h"

#include "base/files.h"
#include "base/os.h"

namespace hullcheck::os {

void make_folders(const Path& folder) {
  if (!folder.has_relative_path() || is_folder(folder)) return;
  make_folders(folder.parent_path());
  make_folder(folder);
}

void remove_tree(const Path& path) {
  if (!is_link(path)) {
    for (const FolderEntry& entry : list_folder(path).entries) remove_tree(entry.path);
  }
  remove_file(path);
}

void copy_tree(const Path& from, const Path& to) {
  if (is_file(from)) return write_file(to, read_file(from, any_size_mb));
  for (const FolderEntry& entry : list_folder(from).entries) {
    if (!entry.is_folder || !entry.is_link) copy_tree(entry.path, to / entry.path.filename());
  }
}

}  // namespace hullcheck::os
