#include "importers/godot/model_nodes.h"

#include "base/text.h"
#include "importers/fbx/read_scene.h"
#include "importers/gltf/read_scene.h"

namespace hullcheck::godot {
namespace {

// Node names are unique across a file: a repeated name gets the suffix 2, then 3.
class UniqueNames {
 public:
  std::string take(const std::string& wanted) {
    int& copy = copies_.try_emplace(wanted, 1).first->second;
    std::string name = wanted;
    while (!taken_.insert(name).second) name = wanted + std::to_string(++copy);
    return name;
  }

 private:
  std::set<std::string> taken_{"Skeleton3D"};
  std::map<std::string, int> copies_;
};

ModelNodes nodes_in(const gltf::Document& document, const ImportOptions& options, Scene scene) {
  const Json& json = document.json;
  const size_t shown = gltf::size_member(json, "scene");
  const auto name_in = [](const Json& object) {
    return member(object, "name").is_string() ? object["name"].get<std::string>() : "";
  };
  UniqueNames unique;
  const int64_t naming = options["gltf/naming_version"].whole(options.params.properties.empty() ? 2 : 0);
  if (naming == 0 && !options.is_godot_3) {
    const std::string name = shown < member(json, "scenes").size() ? name_in(json["scenes"][shown]) : "";
    unique.take(
        options.valid_name(name.empty() || name.starts_with("Scene") ? text_of(document.path.stem()) : name));
  }
  std::set<NodeId> bones;
  for (const SceneNode& node : scene.nodes) {
    if (node.is_bone) bones.insert(node.id);
  }
  std::vector<std::string> names;
  for (const Json& node : member(json, "nodes")) {
    std::string name = options.valid_name(name_in(node));
    if (name.empty()) name = node.contains("mesh") ? "Mesh" : node.contains("camera") ? "Camera3D" : "Node";
    names.push_back(bones.contains(std::ssize(names)) ? name : unique.take(name));
  }
  std::vector<ModelNode> nodes;
  for (const SceneNode& node : scene.nodes) {
    const Json& stored = json["nodes"][node.id];
    nodes.push_back({.name = names[node.id],
                     .local = gltf::local_transform(stored),
                     .is_skinned = stored.contains("skin"),
                     .is_left_out = naming >= 2 && std::cmp_not_equal(node.scene, shown)});
  }
  const Json& used = member(json, "extensionsUsed");
  const bool starts_with_root =
      !options.is_godot_3 && std::find(used.begin(), used.end(), "GODOT_single_root") != used.end() &&
      std::ranges::count_if(scene.nodes, [](const SceneNode& node) { return !node.parent; }) == 1;
  return {std::move(scene), std::move(nodes), false, starts_with_root};
}

}  // namespace

std::string ImportOptions::valid_name(std::string_view name) const {
  const bool is_strict = is_godot_3 && params["nodes/use_legacy_names"].flag(true);
  std::string valid;
  for (const char c : name) {
    const bool is_plain =
        is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == ' ' || c == '-';
    if (is_strict ? is_plain : std::string_view(".:@/\"%").find(c) == std::string_view::npos) {
      valid += c;
    } else if (!is_godot_3) {
      valid += '_';
    }
  }
  return valid;
}

ModelNodes gltf_nodes(const Path& file, const ImportOptions& options, const ImportSettings& settings,
                      Project& project) {
  try {
    const gltf::Document document = gltf::parse(file, read_asset_file(file, project.files), settings.limits);
    return nodes_in(document, options, gltf::read_scene(document, project.files, settings));
  } catch (const Json::exception& error) {
    refuse("the file is damaged: its JSON is not valid glTF ({})", cause_of(error));
  }
}

// Godot's built-in FBX importer bakes the file's unit into vertices and positions, and moves each node's
// origin to its pivot. FBX2glTF, the only importer before 4.3, assumes centimetres and scales the top nodes
// to compensate.
ModelNodes fbx_nodes(const Path& file, const ImportOptions& options, const ImportSettings& settings,
                     Project& project) {
  if (options.is_godot_3) refuse("hullcheck cannot predict how Godot 3 imports FBX files");
  const fbx::Document document = fbx::parse(read_asset_file(file, project.files));
  fbx::FbxScene read = fbx::read_scene(document, fbx::index_objects(document), settings.limits);
  const bool is_converted = options["fbx/importer"].whole(options.params.properties.empty() ? 0 : 1) == 1;
  const double unit = is_converted ? 0.01 : read.root.linear().col(0).norm();
  const auto to_file = [&](size_t node) {
    return Transform(Eigen::Translation3d(is_converted ? Vec3::Zero() : read.sources[node].scaling_pivot) *
                     Eigen::Scaling(1 / unit));
  };
  UniqueNames unique;
  std::vector<ModelNode> nodes;
  for (size_t i = 0; i < read.scene.nodes.size(); ++i) {
    const SceneNode& node = read.scene.nodes[i];
    const fbx::NodeSource& source = read.sources[i];
    const Transform above = node.parent ? Transform(to_file(*node.parent).inverse()) : read.root;
    nodes.push_back({.name = unique.take(options.valid_name(node.name.empty() ? "Node" : node.name)),
                     .local = above * source.local * to_file(i),
                     .mesh_to_node = to_file(i).inverse() * source.geometric,
                     .is_skinned = source.is_deformed});
  }
  return {std::move(read.scene), std::move(nodes), is_converted};
}

}  // namespace hullcheck::godot
