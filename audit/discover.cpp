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

  void add_file(const Path& path, const Path& root) {
    assets_met += is_asset_path(path) ? 1 : 0;
    if (is_new(path)) inputs.push_back({path, root});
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
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
      // Version control's folders, and the resource forks that macOS leaves beside files.
      const std::string name = entry.path().filename().string();
      if (entry.is_directory(error) ? name.starts_with('.') : name.starts_with("._") || !is_asset_path(name))
        continue;
      if (!entry.is_directory(error)) {
        add_file(entry.path(), root);
      } else if (entry.is_symlink(error)) {
        linked_folders.push_back(entry.path());
      } else {
        add_folder(entry.path(), root);
      }
    }
  }
};

}  // namespace

Discovery discover(const std::vector<std::string>& paths) {
  Discovery found;
  Walker walker;
  for (const std::string& argument : paths) {
    std::error_code error;
    const Path path(argument);
    if (fs::symlink_status(path, error).type() == fs::file_type::not_found)
      reject("{}: no such file or folder", argument);
    const size_t first = walker.inputs.size();
    walker.assets_met = 0;
    if (!fs::is_directory(path, error)) {
      walker.add_file(path, path.parent_path());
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
