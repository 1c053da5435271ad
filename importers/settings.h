// What can be chosen about reading a file.
#pragma once

#include <map>

#include "importers/asset.h"

namespace hullcheck {

constexpr size_t megabyte = 1 << 20;

// Each is above what artists really export. Input past one is refused before it costs time or memory.
struct ReadLimits {
  size_t file_mb = 1024;
  size_t decompressed_mb = 2048;
  size_t depth = 1000;  // Of nodes, records and JSON values.
  size_t nodes = 200'000;
  size_t triangles = 20'000'000;  // Each instance counts.
};

struct ImportSettings {
  Engine engine = Engine::any;
  std::map<ShapeKind, std::vector<std::string>>
      name_patterns;                  // A studio's own; what the first * matches names the mesh.
  bool one_hull_per_ucx = false;      // Fuse a node's islands, as Unreal's default import does.
  Role role = Role::unknown;          // For bodies whose file states none.
  std::filesystem::path source_root;  // Where else to look for a package's source file.
  ReadLimits limits;
};

// Refuses a file that is past a limit, naming the setting that raises it.
void check_limit(size_t amount, size_t limit, const char* what, const char* setting);
void check_megabytes(size_t bytes, size_t limit_mb, const char* what, const char* setting);

}  // namespace hullcheck
