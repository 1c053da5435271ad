// The nodes of a glTF or FBX file, under the names and in the frames that Godot's importer gives them.
#pragma once

#include "importers/godot/document.h"
#include "importers/nodes/scene.h"
#include "importers/project.h"

namespace hullcheck::godot {

// The [params] of a model's .import file, and the Godot version that they are for.
struct ImportOptions {
  Section params;
  bool is_godot_3 = false;

  const Value& operator[](std::string_view key) const { return params[key]; }
  // Removes or replaces the characters that Godot forbids in a node name.
  std::string valid_name(std::string_view name) const;
};

struct ModelNode {
  std::string name;
  Transform local = Transform::Identity();
  Transform mesh_to_node = Transform::Identity();
  bool is_skinned = false;
  bool is_left_out = false;
};

struct ModelNodes {
  Scene scene;
  std::vector<ModelNode> nodes;  // One for each node of `scene`.
  bool has_root_node = false;    // Whether an extra RootNode lies between the scene's root and `nodes`.
  // The first node is itself the scene's root, as in a file that Godot exported.
  bool starts_with_root = false;
};

// These throw ReadError.
ModelNodes gltf_nodes(const Path& file, const ImportOptions& options, const ImportSettings& settings,
                      Project& project);
ModelNodes fbx_nodes(const Path& file, const ImportOptions& options, const ImportSettings& settings,
                     Project& project);

}  // namespace hullcheck::godot
