// Maps a package name to its file, following the mount points of a project's and its plugins' Content
// folders.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

// A Content folder and its mount point, which is the first part of its packages' names.
struct Mount {
  std::string name;  // "Game", or a plugin's name.
  Path folder;
};

// The mount that holds the file. Its folder is relative if the file's path is.
std::optional<Mount> mount_holding(const Path& file);

// The content that one package can refer to.
class Content {
 public:
  Content(const Path& file, Project& project);

  // Names match in any letter case. Empty for engine content and for missing files.
  std::optional<Path> file_of(const std::string& package, std::string_view ending) const;

  // The actor files of a level that uses One File Per Actor.
  std::vector<Path> external_actors_of(const Path& level) const;

  Path engine_settings() const;  // The project's DefaultEngine.ini, which may not exist.

 private:
  std::optional<Path> file_in_a_plugin(const std::string& mount, const Path& below) const;

  Project& project_;
  std::optional<Mount> own_;
  Path project_folder_;
};

}  // namespace hullcheck::uasset
