// From the name of a package to its file, as a project and its plugins mount their Content folders.
#pragma once

#include "importers/project.h"

namespace hullcheck::uasset {

// A Content folder, and the first part of the names of the packages in it.
struct Mount {
  std::string name;  // "Game", or that of a plugin.
  Path folder;
};

// The one that holds the file, as reached from the file's own path.
std::optional<Mount> mount_holding(const Path& file);

// The content that one package can refer to.
class Content {
 public:
  Content(const Path& file, Project& project);

  // Names match in any letter case. Absent for the engine's own content, and for what is not there.
  std::optional<Path> file_of(const std::string& package, std::string_view ending) const;

  // The files of a level that keeps one for each actor.
  std::vector<Path> external_actors_of(const Path& level) const;

  Path engine_settings() const;  // The project's DefaultEngine.ini, which may not exist.

 private:
  std::optional<Path> file_in_a_plugin(const std::string& mount, const Path& below) const;

  Project& project_;
  std::optional<Mount> own_;
  Path project_folder_;
};

}  // namespace hullcheck::uasset
