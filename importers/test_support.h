// Scenes and files for tests.
#pragma once

#include "base/json.h"
#include "geometry/test_support.h"
#include "importers/format.h"
#include "importers/nodes/scene.h"

namespace hullcheck::test {

struct Part {
  std::string name;
  Mesh mesh;
  Transform transform = Transform::Identity();  // Relative to its parent.
  int parent = -1;

  Part(std::string part_name, Mesh part_mesh) : name(std::move(part_name)), mesh(std::move(part_mesh)) {}
  Part(std::string part_name, const Slabs& slabs) : Part(std::move(part_name), mesh_of(slabs)) {}
  Part(std::string part_name, const Bounds& bounds) : Part(std::move(part_name), mesh_of({bounds})) {}
};
using Parts = std::vector<Part>;

// The mesh, and a UCX_ node for each slab of collision.
Parts prop(const std::string& name, const Slabs& art, const Slabs& collision);
Parts operator+(Parts a, const Parts& b);
Parts moved(Parts parts, const Transform& motion);

Asset asset_of(const Parts& parts, const ImportSettings& settings = {});

// Files with the parts' transforms baked into their meshes.
Json gltf_of(const Parts& parts);
std::string glb_of(const Parts& parts);
enum class FbxForm { binary, wide, big_endian, ascii };
std::string fbx_of(const Parts& parts, FbxForm form = FbxForm::binary, double centimetres = 1,
                   bool z_up = false);

Asset import_bytes(const Path& name, std::string bytes, const ImportSettings& settings = {});
Asset import_file(const Path& path);
// Returns the ReadError's message, or an empty string if the file can be read.
std::string refusal_of(const Path& name, std::string bytes, const ImportSettings& settings = {});

inline Path fixture(const std::string& name) {
  return Path(HULLCHECK_SOURCE_DIR) / "fixtures/props" / path_from(name);
}

// Inputs whose correct reading is set by a specification or an engine, and regression inputs.
inline Path conformance_file(const std::string& name) {
  return Path(HULLCHECK_SOURCE_DIR) / "fixtures/conformance" / name;
}

// The asset files under a folder of HULLCHECK_SHARED; none where that is unset.
std::vector<Path> shared_assets(const std::string& folder);

// A new, empty temporary folder. The destructor deletes it.
struct Scratch {
  Path path;

  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  Path write(const Path& name, std::string_view bytes) const;
  Path copy_fixture(const std::string& name, const Path& to = {}) const;
};

}  // namespace hullcheck::test
