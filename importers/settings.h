// The settings that control how a file is read.
#pragma once

#include <map>

#include "base/files.h"
#include "model/asset.h"

namespace hullcheck {

// Each limit is above what artists really export. Input over a limit is refused before it costs time or
// memory.
struct ReadLimits {
  size_t file_mb = default_file_mb;
  size_t decompressed_mb = 2048;
  size_t depth = 1000;            // The nesting depth of nodes, records and JSON values.
  size_t nodes = 200'000;         // In a scene, this also limits the placements and their bodies.
  size_t triangles = 20'000'000;  // Each instance counts.
};

struct ImportSettings {
  Engine engine = Engine::any;
  // A studio's name patterns for colliders. The text that the first * matches is the mesh's name.
  std::map<ShapeKind, std::vector<std::string>> name_patterns;
  bool one_hull_per_ucx = false;  // Fuse a node's islands, as Unreal's default import does.
  Role role = Role::unknown;      // For bodies whose file states none.
  Path source_root;               // An extra folder to search for an Unreal package's source file.
  Path oodle_library;             // The decoder for Unreal 5's meshes; empty to look for one.
  bool for_generating = false;    // The meshes of a scene that has no physics are read as bodies.
  bool for_a_survey = false;      // Only what a scene places is wanted, so a mesh's geometry may be left out.
  ReadLimits limits;
};

}  // namespace hullcheck
