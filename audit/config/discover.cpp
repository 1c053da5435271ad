#include "audit/config/discover.h"

#include <algorithm>
#include <set>

#include "base/disk.h"
#include "base/errors.h"
#include "base/text.h"
#include "importers/format.h"

namespace hullcheck {
namespace {

bool is_generated_by_unity(const Path& folder) {
  constexpr std::array<std::string_view, 5> generated{"Library", "Temp", "Logs", "obj", "UserSettings"};
  return std::ranges::count(generated, text_of(folder.filename())) > 0 &&
         os::is_folder(folder.parent_path() / "Assets") &&
         os::is_folder(folder.parent_path() / "ProjectSettings");
}

// These hold cooked packages and autosaves, which are copies of the project's content.
bool is_generated_by_unreal(const Path& folder) {
  constexpr std::array<std::string_view, 3> generated{"Saved", "Intermediate", "DerivedDataCache"};
  return std::ranges::count(generated, text_of(folder.filename())) > 0 &&
         !paths_matching(folder.parent_path() / "*.uproject").empty();
}

// Godot ignores any folder that has a .gdignore file.
bool is_left_out_by_its_engine(const Path& folder) {
  return os::exists(folder / ".gdignore") || is_generated_by_unity(folder) || is_generated_by_unreal(folder);
}

struct Walker {
  std::vector<Input> inputs;
  std::set<std::string> seen;
  std::vector<Path> linked_folders;  // Walked last, so that a file is reported under its real name.
  std::vector<Path> unread;
  std::vector<std::pair<Path, std::string>> folders;
  size_t assets_met = 0;

  bool is_new(const Path& path) { return seen.insert(text_of(real_path(path))).second; }

  // Resolving every file's path would take longer than a cached audit of it, so only links are resolved.
  void add_file(const os::FolderEntry& entry, const Path& real_folder, const Path& root) {
    ++assets_met;
    const bool first_time =
        entry.is_link ? is_new(entry.path) : seen.insert(text_of(real_folder / entry.path.filename())).second;
    if (first_time) inputs.push_back({entry.path, root});
  }

  void add_folder(const Path& folder, const Path& root) {
    if (!is_new(folder)) {
      ++assets_met;
      return;
    }
    folders.emplace_back(folder, os::stamp_of(folder));
    auto [entries, error] = os::list_folder(folder);
    if (error) inputs.push_back({folder, root, "the folder cannot be listed: " + error.message()});
    const Path real_folder = real_path(folder);
    std::ranges::sort(entries, {}, &os::FolderEntry::path);
    for (const os::FolderEntry& entry : entries) {
      if (!unread_ending(entry.path).empty() && !entry.is_folder) unread.push_back(entry.path);
      if (is_passed_over(entry.path.filename(), entry.is_folder)) continue;
      if (!entry.is_folder) {
        add_file(entry, real_folder, root);
      } else if (is_left_out_by_its_engine(entry.path)) {
        continue;
      } else if (entry.is_link) {
        linked_folders.push_back(entry.path);
      } else {
        add_folder(entry.path, root);
      }
    }
  }
};

}  // namespace

// Skips hidden folders (such as version control's), macOS resource forks, and files that are not assets.
bool is_passed_over(const Path& relative, bool is_folder) {
  const auto is_hidden = [](const Path& folder) { return text_of(folder).starts_with('.'); };
  if (is_folder) return std::ranges::any_of(relative, is_hidden);
  return text_of(relative.filename()).starts_with("._") || !is_asset_path(relative) ||
         std::ranges::any_of(relative.parent_path(), is_hidden);
}

std::string_view unread_ending(const Path& path) {
  // Enfusion's prefabs, and meshes that engines import with collision.
  constexpr std::array<std::string_view, 6> endings{".et", ".dae", ".usd", ".usda", ".usdc", ".usdz"};
  const std::string name = lower_case(text_of(path.filename()));
  const auto* found =
      std::ranges::find_if(endings, [&](std::string_view ending) { return name.ends_with(ending); });
  return found == endings.end() || name.starts_with("._") ? "" : *found;
}

void check_exists(const Path& path) {
  if (!os::exists(path) && !os::status_of(path).error && !os::is_link(path))
    reject("{}: no such file or folder", path);
}

Discovery discover(const std::vector<Path>& paths) {
  Discovery found;
  Walker walker;
  for (const Path& path : paths) {
    const size_t first = walker.inputs.size();
    walker.assets_met = 0;
    if (!os::is_folder(path)) {
      // A list may name a deleted file that is not an asset, which is harmless. A missing path with no
      // extension may have been a folder, so it is reported.
      const bool is_lost_folder = !path.has_extension() && !os::exists(path);
      if (walker.is_new(path))
        walker.inputs.push_back(
            {path, path.parent_path(), is_lost_folder ? "there is no such file or folder" : "", true});
      if (!unread_ending(path).empty() && os::exists(path)) walker.unread.push_back(path);
      if (paths.size() == 1 && !is_asset_path(path) && !is_lost_folder) found.empty_paths.push_back(path);
      continue;
    }
    walker.add_folder(path, path);
    while (!walker.linked_folders.empty()) {
      for (const Path& link : std::exchange(walker.linked_folders, {})) walker.add_folder(link, path);
    }
    std::ranges::sort(std::span(walker.inputs).subspan(first), {}, &Input::path);
    if (walker.assets_met == 0 && walker.inputs.size() == first) found.empty_paths.push_back(path);
  }
  found.inputs = std::move(walker.inputs);
  found.folders = std::move(walker.folders);
  found.unread = std::move(walker.unread);
  return found;
}

}  // namespace hullcheck
