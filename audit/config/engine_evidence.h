// Detects which engine a file is for, from the project that contains it.
#pragma once

#include <map>
#include <set>

#include "base/paths.h"
#include "model/engine.h"

namespace hullcheck {

struct EngineEvidence {
  Engine engine = Engine::any;
  std::string origin;  // Such as "MyGame.uproject" or "a .xob.meta side file".
};

// Lists each folder only once, so make a new EngineFinder to see changes.
class EngineFinder {
 public:
  // A format that belongs to one engine decides. Otherwise the nearest project file does, and then a side
  // file.
  EngineEvidence for_file(const Path& absolute);

 private:
  struct Folder {
    EngineEvidence project;
    std::set<std::string> side_files;  // In lower case.
  };
  const Folder& folder_at(const Path& absolute);

  std::map<std::string, Folder> folders_;
};

// Whether this file identifies a project's engine. It lies in the project's folder, or for Unity in
// ProjectSettings.
bool is_project_file(const Path& path);

// The paths at which engines would keep this asset's import settings or its imported copy. The files may not
// exist.
std::vector<Path> engine_side_files(const Path& asset);

}  // namespace hullcheck
