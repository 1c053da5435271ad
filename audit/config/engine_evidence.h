// Which engine a file is for, from the project round it.
#pragma once

#include <map>
#include <set>

#include "base/paths.h"
#include "model/engine.h"

namespace hullcheck {

struct EngineEvidence {
  Engine engine = Engine::any;
  std::string origin;  // "MyGame.uproject", "its .xob.meta side file"
};

// It lists each folder once, so only a new one sees changes.
class EngineFinder {
 public:
  // By the nearest project file, else by a side file, else by the kind of file.
  EngineEvidence for_file(const Path& absolute);

 private:
  struct Folder {
    EngineEvidence project;
    std::set<std::string> side_files;  // In lower case.
  };
  const Folder& folder_at(const Path& absolute);

  std::map<std::string, Folder> folders_;
};

// Whether this file shows which engine the project in its folder is for. Unity's lies one folder down.
bool is_project_file(const Path& path);

// Where engines keep their import settings for this file, or what they made of it. They may not exist.
std::vector<Path> engine_side_files(const Path& asset);

}  // namespace hullcheck
