#include "importers/gltf/read_scene.h"

#include "base/errors.h"
#include "importers/gltf/extensions.h"
#include "importers/gltf/node_meshes.h"
#include "importers/gltf/physics.h"

namespace hullcheck::gltf {
namespace {

std::string name_of_item(const Json& object, std::string fallback) {
  const Json& name = member(object, "name");
  return name.is_string() && !name.get_ref<const std::string&>().empty() ? name.get<std::string>()
                                                                         : std::move(fallback);
}

// The root nodes of each scene. A file without scenes is a library, so all its nodes are read.
std::vector<Json> scene_roots(const Json& json) {
  std::vector<Json> roots;
  for (const Json& scene : member(json, "scenes")) roots.push_back(member(scene, "nodes"));
  if (!roots.empty()) return roots;
  std::set<Json> children;
  for (const Json& node : member(json, "nodes"))
    children.insert(member(node, "children").begin(), member(node, "children").end());
  roots.emplace_back();
  for (size_t i = 0; i < member(json, "nodes").size(); ++i) {
    if (!children.contains(i)) roots.back().push_back(i);
  }
  return roots;
}

void add_nodes(const Json& json, const Json& roots, int scene_number, const ReadLimits& limits,
               std::set<NodeId>& seen, Scene& scene) {
  struct Visit {
    const Json* index;
    std::optional<size_t> parent;
    size_t depth;
  };
  std::vector<Visit> pending;
  const auto visit_later = [&](const Json& list, std::optional<size_t> parent, size_t depth) {
    for (auto index = list.rbegin(); index != list.rend(); ++index)
      pending.push_back({&*index, parent, depth});
  };
  for (visit_later(roots, {}, 1); !pending.empty();) {
    const Visit visit = pending.back();
    pending.pop_back();
    check_limit(visit.depth, limits.depth, "the depth of its node hierarchy", "depth");
    const Json& node = item(json, "nodes", *visit.index);
    const auto id = visit.index->get<NodeId>();
    if (!seen.insert(id).second) {
      if (!visit.parent) continue;  // Scenes may share their top nodes.
      refuse("the file is damaged: nodes[{}] has two parents, or is its own ancestor", id);
    }
    const Transform above = visit.parent ? scene.nodes[*visit.parent].world : Transform::Identity();
    scene.nodes.push_back(
        {.id = id,
         .name = name_of_item(node, fmt::format("nodes[{}]", id)),
         .parent = visit.parent,
         .world = above * local_transform(node),
         .could_be_mesh = !node.contains("camera") && extension(node, "KHR_lights_punctual").is_null(),
         .scene = scene_number});
    visit_later(member(node, "children"), scene.nodes.size() - 1, visit.depth + 1);
  }
}

void name_meshes(const Json& json, Scene& scene) {
  for (SceneNode& node : scene.nodes) {
    if (!node.mesh) continue;
    node.mesh_name = name_of_item(item(json, "meshes", json["nodes"][node.id]["mesh"]), "");
    if (node.parent && is_named_by_parent(json, node.id, scene.nodes[*node.parent].id))
      node.name = scene.nodes[*node.parent].name;
  }
}

void mark_bones(const Json& json, Scene& scene) {
  std::set<NodeId> joints;
  for (const Json& skin : member(json, "skins")) {
    for (const Json& joint : member(skin, "joints")) joints.insert(joint.get<NodeId>());
  }
  for (SceneNode& node : scene.nodes) node.is_bone = joints.contains(node.id);
}

void mark_animated(const Json& json, Scene& scene) {
  std::set<NodeId> targets;
  for (const Json& animation : member(json, "animations")) {
    for (const Json& channel : member(animation, "channels")) {
      if (const Json& node = member(member(channel, "target"), "node"); node.is_number_integer())
        targets.insert(node.get<NodeId>());
    }
  }
  for (SceneNode& node : scene.nodes) node.is_animated = targets.contains(node.id);
}

void note_unread_extensions(const Json& json, Engine engine, Scene& scene) {
  std::set<std::string> names;
  for (const SceneNode& node : scene.nodes) {
    for (const auto& [name, content] : member(json["nodes"][node.id], "extensions").items())
      names.insert(name);
  }
  for (const std::string& name : names) {
    if (may_hold_unread_collision(name))
      scene.notes.push_back(fmt::format("The extension {} may hold collision, and is not read.", name));
    if (engine == Engine::godot && (name == gpu_instancing || is_physics_unknown_to_godot(name)))
      scene.notes.push_back(fmt::format(
          "Godot ignores the extension {} unless an add-on reads it, so it was not checked.", name));
  }
}

}  // namespace

bool is_named_by_parent(const Json& json, NodeId node, NodeId parent) {
  const auto is_nameless_mesh = [&](const Json& index) {
    const Json& child = item(json, "nodes", index);
    return child.contains("mesh") && !child.contains("name");
  };
  const Json& used = member(json, "extensionsUsed");
  const Json& above = json["nodes"][parent];
  return std::count(used.begin(), used.end(), "KHR_mesh_quantization") > 0 && is_nameless_mesh(node) &&
         above.contains("name") && !above.contains("mesh") &&
         std::count_if(above["children"].begin(), above["children"].end(), is_nameless_mesh) == 1;
}

Transform local_transform(const Json& node) {
  if (node.contains("matrix")) {
    Transform transform(Eigen::Matrix4d(node["matrix"].get<std::array<double, 16>>().data()));
    transform.makeAffine();
    return transform;
  }
  const Vec3 translation(node.value("translation", std::array{0.0, 0.0, 0.0}).data());
  const Eigen::Quaterniond rotation(node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0}).data());
  const Vec3 scale(node.value("scale", std::array{1.0, 1.0, 1.0}).data());
  return Eigen::Translation3d(translation) * rotation.normalized() * Eigen::Scaling(scale);
}

Scene read_scene(const Document& document, SourceFiles& files, const ImportSettings& settings) {
  const Json& json = document.json;
  const ReadLimits& limits = settings.limits;
  check_limit(member(json, "nodes").size(), limits.nodes, "the number of nodes", "nodes");
  Scene scene;
  std::set<NodeId> seen;
  int scene_number = 0;
  for (const Json& roots : scene_roots(json)) add_nodes(json, roots, scene_number++, limits, seen, scene);

  Accessors accessors(document, files, limits);
  read_node_meshes(json, accessors, settings, scene);
  name_meshes(json, scene);
  mark_bones(json, scene);
  mark_animated(json, scene);
  check_triangle_count(scene, limits);
  MeshReader reader(json, accessors, limits);
  std::map<size_t, Mesh> meshes;
  const auto mesh = [&](size_t index) {
    if (!meshes.contains(index)) meshes.emplace(index, reader.read(index));
    return meshes.at(index);
  };
  read_physics(json, mesh, settings, scene);
  note_unread_extensions(json, settings.engine, scene);
  return scene;
}

}  // namespace hullcheck::gltf
