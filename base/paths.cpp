#include "base/paths.h"

#include <algorithm>
#include <utility>

#include "base/disk.h"
#include "base/text.h"

namespace hullcheck {
namespace {

void add_files_below(const Path& folder, HiddenNames hidden, std::vector<Path>& files) {
  for (os::FolderEntry& entry : os::list_folder(folder).entries) {
    if (hidden == HiddenNames::left_out && text_of(entry.path.filename()).starts_with('.')) continue;
    if (!entry.is_folder)
      files.push_back(std::move(entry.path));
    else if (!entry.is_link)
      add_files_below(entry.path, hidden, files);
  }
}

void add_matching(const Path& folder, const Path& pattern, std::vector<Path>& paths) {
  const std::string wanted = lower_case(text_of(pattern));
  if (wanted.find_first_of("*?") == std::string::npos) {
    if (os::exists(folder / pattern)) paths.push_back(folder / pattern);
    return;
  }
  for (const Path& entry : entries_of(folder / ".")) {
    const std::string name = lower_case(text_of(entry.filename()));
    if (matches_pattern(wanted, name) && (wanted.starts_with('.') || !name.starts_with('.')))
      paths.push_back(folder / entry.filename());
  }
}

}  // namespace

Path real_path(const Path& path) {
  return os::follow_links(path.is_absolute() ? path
                                             : absolute_normal(path.root_path()) / path.relative_path());
}

Path short_name(const Path& path) { return real_path(path).lexically_proximate(real_path(".")); }

Path spelled_as_on_disk(const Path& path) {
  std::string root = text_of(path.root_path());
  if (root.size() >= 2 && root[0] >= 'a' && root[0] <= 'z' && root[1] == ':') root[0] += 'A' - 'a';
  Path spelled = path_from(root);
  for (const Path& part : path.relative_path()) spelled /= os::name_on_disk(spelled / part);
  return spelled;
}

Path referred_to(const Path& folder, const Path& name) {
  if (name.has_root_path()) return spelled_as_on_disk((folder / name).lexically_normal());
  Path file = folder;
  for (const Path& part : name.lexically_normal())
    file /= part == ".." || part == "." ? part : os::name_on_disk((file / part).lexically_normal());
  return file.lexically_normal();
}

Path spelled_like(const Path& example, const Path& absolute) {
  return example.has_root_directory() ? absolute : absolute.lexically_proximate(os::current_folder());
}

bool is_within(const Path& path, const Path& folder) {
  const Path relative = real_path(path).lexically_relative(real_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

bool name_ends_with(const Path& path, std::string_view ending) {
  return lower_case(text_of(path.filename())).ends_with(ending);
}

std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> paths;
  for (os::FolderEntry& entry : os::list_folder(folder).entries) paths.push_back(std::move(entry.path));
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::vector<Path> files_below(const Path& folder, HiddenNames hidden) {
  std::vector<Path> files;
  add_files_below(folder, hidden, files);
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<Path> paths_matching(const Path& pattern) {
  std::vector<Path> paths{pattern.root_path()};
  for (const Path& part : pattern.relative_path()) {
    for (const Path& folder : std::exchange(paths, {})) add_matching(folder, part, paths);
  }
  return paths;
}

}  // namespace hullcheck
