#include "audit/discover.h"

#include <algorithm>
#include <set>

#include "audit/usage_error.h"
#include "importers/import.h"

namespace hullcheck {
namespace {

namespace fs = std::filesystem;

struct Walker {
  std::vector<Input> inputs;
  std::set<std::string> seen;
  std::vector<Path> linked_folders;  // Walked last, so that a file is reported under its real name.
  size_t assets_met = 0;

  bool is_new(const Path& path) {
    std::error_code error;
    const Path real = fs::weakly_canonical(path, error);
    return seen.insert((error ? path : real).string()).second;
  }

  // Resolving every file's path would take longer than a cached audit of it, so only links are resolved.
  void add_file(const fs::directory_entry& entry, const Path& real_folder, const Path& root) {
    std::error_code error;
    ++assets_met;
    const bool first_time = entry.is_symlink(error)
                                ? is_new(entry.path())
                                : seen.insert((real_folder / entry.path().filename()).string()).second;
    if (first_time) inputs.push_back({entry.path(), root});
  }

  void add_folder(const Path& folder, const Path& root) {
    if (!is_new(folder)) {
      ++assets_met;
      return;
    }
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
      entries.push_back(*entry);
    if (error) inputs.push_back({folder, root, "the folder cannot be listed: " + error.message()});
    const Path real_folder = fs::weakly_canonical(folder, error);
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
      // Version control's folders, and the resource forks that macOS leaves beside files.
      const std::string name = entry.path().filename().string();
      if (entry.is_directory(error) ? name.starts_with('.') : name.starts_with("._") || !is_asset_path(name))
        continue;
      if (!entry.is_directory(error)) {
        add_file(entry, real_folder, root);
      } else if (entry.is_symlink(error)) {
        linked_folders.push_back(entry.path());
      } else {
        add_folder(entry.path(), root);
      }
    }
  }
};

}  // namespace

void check_exists(const std::string& path) {
  std::error_code error;
  if (fs::symlink_status(path, error).type() == fs::file_type::not_found)
    reject("{}: no such file or folder", path);
}

Discovery discover(const std::vector<std::string>& paths) {
  Discovery found;
  Walker walker;
  for (const std::string& argument : paths) {
    std::error_code error;
    const Path path(argument);
    const size_t first = walker.inputs.size();
    walker.assets_met = 0;
    if (!fs::is_directory(path, error)) {
      if (walker.is_new(path)) walker.inputs.push_back({path, path.parent_path(), "", true});
      if (paths.size() == 1 && !is_asset_path(path)) found.empty_paths.push_back(argument);
      continue;
    }
    walker.add_folder(path, path);
    while (!walker.linked_folders.empty()) {
      for (const Path& link : std::exchange(walker.linked_folders, {})) walker.add_folder(link, path);
    }
    std::ranges::sort(std::span(walker.inputs).subspan(first), {}, &Input::path);
    if (walker.assets_met == 0 && walker.inputs.size() == first) found.empty_paths.push_back(argument);
  }
  found.inputs = std::move(walker.inputs);
  return found;
}

}  // namespace hullcheck
