#include "importers/uasset/content.h"

#include "base/disk.h"
#include "base/text.h"

namespace hullcheck::uasset {
namespace {

std::optional<Path> descriptor_in(const Path& folder, std::string_view ending) {
  for (const Path& entry : entries_of(folder)) {
    if (name_ends_with(entry, ending)) return entry;
  }
  return std::nullopt;
}

bool is_same_name(std::string_view a, std::string_view b) { return lower_case(a) == lower_case(b); }

}  // namespace

std::optional<Mount> mount_holding(const Path& file) {
  std::optional<Mount> guess;  // For a Content folder that was copied out of its project.
  for (Path folder = folder_holding(file); folder.has_relative_path(); folder = folder.parent_path()) {
    if (!is_same_name(text_of(folder.filename()), "Content")) continue;
    const Path owner = folder.parent_path();
    const Path reached = spelled_like(file, folder);
    if (descriptor_in(owner, ".uproject")) return Mount{"Game", reached};
    if (const std::optional<Path> plugin = descriptor_in(owner, ".uplugin"))
      return Mount{text_of(plugin->stem()), reached};
    const bool is_a_plugins = std::find(owner.begin(), owner.end(), "Plugins") != owner.end();
    if (!guess) guess = Mount{is_a_plugins ? text_of(owner.filename()) : "Game", reached};
  }
  return guess;
}

Content::Content(const Path& file, Project& project) : project_(project), own_(mount_holding(file)) {
  if (!own_) return;
  const Path owner = absolute_normal(own_->folder).parent_path();
  project_folder_ = spelled_like(file, owner);
  for (Path folder = owner; own_->name != "Game" && folder.has_relative_path();
       folder = folder.parent_path()) {
    if (!descriptor_in(folder, ".uproject")) continue;
    project_folder_ = spelled_like(file, folder);
    break;
  }
}

std::optional<Path> Content::file_in_a_plugin(const std::string& mount, const Path& below) const {
  for (const Path& file :
       project_.search((project_folder_ / "Plugins").lexically_normal(), text_of(below.filename()))) {
    const std::optional<Mount> holder = mount_holding(file);
    if (holder && is_same_name(holder->name, mount) &&
        is_same_name(text_of(file.lexically_relative(holder->folder)), text_of(below)))
      return file;
  }
  return std::nullopt;
}

std::optional<Path> Content::file_of(const std::string& package, std::string_view ending) const {
  const size_t slash = package.find('/', 1);
  if (!own_ || !package.starts_with('/') || slash == std::string::npos) return std::nullopt;
  const std::string mount = package.substr(1, slash - 1);
  const Path below = path_from(package.substr(slash + 1).append(ending)).lexically_normal();
  // A package name must not lead outside its Content folder.
  if (mount == "Engine" || mount == "Script" || below.has_root_path() || *below.begin() == "..")
    return std::nullopt;
  const bool is_own = is_same_name(mount, own_->name);
  if (!is_own && !is_same_name(mount, "Game")) return file_in_a_plugin(mount, below);

  const Path folder = is_own ? own_->folder : (project_folder_ / "Content").lexically_normal();
  const Path file = referred_to(folder, below);
  if (os::exists(file) || project_.files.held(file)) return file;
  project_.files.read_if_there(file);  // Records the missing file, so the cache notices if it appears.
  return std::nullopt;
}

std::vector<Path> Content::external_actors_of(const Path& level) const {
  if (!own_) return {};
  const Path below =
      absolute_normal(level).lexically_relative(absolute_normal(own_->folder)).replace_extension();
  const Path folder = (own_->folder / "__ExternalActors__" / below).lexically_normal();
  std::vector<Path> files = project_.search(folder, "");
  // Deeper files belong to other levels, which are in a folder with the same name as this level.
  std::erase_if(files,
                [&](const Path& file) { return file.parent_path().parent_path().parent_path() != folder; });
  return files;
}

Path Content::engine_settings() const {
  return own_ ? (project_folder_ / "Config" / "DefaultEngine.ini").lexically_normal() : Path();
}

}  // namespace hullcheck::uasset
