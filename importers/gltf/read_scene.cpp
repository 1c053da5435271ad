#include "importers/gltf/read_scene.h"

#include "importers/gltf/physics.h"
#include "importers/import.h"
#include "importers/read_error.h"

namespace hullcheck::gltf {
namespace {

std::string name_of_item(const Json& object, std::string fallback) {
  const Json& name = member(object, "name");
  return name.is_string() && !name.get_ref<const std::string&>().empty() ? name.get<std::string>()
                                                                         : std::move(fallback);
}

// The top nodes of each scene. A file without scenes is a library, and all of it counts.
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

}  // namespace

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

Scene read_scene(const Document& document, SourceFiles& files, const ReadLimits& limits) {
  const Json& json = document.json;
  check_limit(member(json, "nodes").size(), limits.nodes, "the number of nodes", "nodes");
  Scene scene;
  std::set<NodeId> seen;
  int scene_number = 0;
  for (const Json& roots : scene_roots(json)) add_nodes(json, roots, scene_number++, limits, seen, scene);

  std::set<size_t> wanted;
  for (const SceneNode& node : scene.nodes) {
    if (json["nodes"][node.id].contains("mesh")) wanted.insert(size_member(json["nodes"][node.id], "mesh"));
  }
  Meshes meshes = decode_meshes(document, files, wanted, limits);
  for (SceneNode& node : scene.nodes) {
    if (!json["nodes"][node.id].contains("mesh")) continue;
    const size_t index = size_member(json["nodes"][node.id], "mesh");
    node.mesh = meshes.at(index);
    node.mesh_name = name_of_item(json["meshes"][index], "");
  }
  check_triangle_count(scene, limits);
  const auto mesh = [&](size_t index) {
    if (!meshes.contains(index)) meshes.merge(decode_meshes(document, files, {index}, limits));
    return *meshes.at(index);
  };
  read_physics(json, mesh, limits, scene);
  return scene;
}

}  // namespace hullcheck::gltf

namespace hullcheck {

Asset import_gltf(const Path& path, SourceFiles& files, const ImportSettings& settings) {
  try {
    const gltf::Document document = gltf::parse(path, read_asset_file(path, files), settings.limits);
    return bind_scene(gltf::read_scene(document, files, settings.limits), settings);
  } catch (const Json::exception& error) {
    refuse("the file is damaged: its JSON is not valid glTF ({})", cause_of(error));
  }
}

}  // namespace hullcheck
