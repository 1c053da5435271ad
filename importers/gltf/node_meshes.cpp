#include "importers/gltf/node_meshes.h"

#include "base/errors.h"

namespace hullcheck::gltf {
namespace {

using Worlds = std::map<NodeId, Transform>;

Numbers default_weights(const Json& node, const Json& mesh) {
  Numbers weights = node.value("weights", mesh.value("weights", Numbers{}));
  while (!weights.empty() && weights.back() == 0) weights.pop_back();
  return weights;
}

// For each joint, the transform from the mesh's stored space to world space. Empty if any joint is outside
// every scene, and so has no world transform.
std::vector<Transform> joints_of(const Json& json, const Json& skin, Accessors& accessors,
                                 const Worlds& worlds) {
  constexpr size_t matrix_size = 16;
  Numbers inverse_binds;
  if (skin.contains("inverseBindMatrices"))
    inverse_binds = accessors.values(item(json, "accessors", skin["inverseBindMatrices"]), matrix_size);
  std::vector<Transform> joints;
  for (const Json& joint : member(skin, "joints")) {
    const auto world = worlds.find(joint.get<NodeId>());
    if (world == worlds.end()) return {};
    Transform inverse_bind = Transform::Identity();
    if (const size_t at = joints.size() * matrix_size; at < inverse_binds.size())
      inverse_bind.affine() = Eigen::Matrix4d(&inverse_binds[at]).topRows<3>();
    joints.push_back(world->second * inverse_bind);
  }
  return joints;
}

// Merges all the GPU instances into one mesh.
Mesh instanced(const Mesh& mesh, const Json& json, const Json& attributes, Accessors& accessors,
               const ReadLimits& limits) {
  const auto list = [&](const char* name, size_t width) {
    return attributes.contains(name) ? accessors.values(item(json, "accessors", attributes[name]), width)
                                     : Numbers{};
  };
  const Numbers places = list("TRANSLATION", 3);
  const Numbers turns = list("ROTATION", 4);
  const Numbers scales = list("SCALE", 3);
  const size_t count = std::max({places.size() / 3, turns.size() / 4, scales.size() / 3});
  if (count == 0) return mesh;
  check_limit(count * std::max(mesh.triangles.size(), mesh.points.size()), limits.triangles,
              "the number of triangles", "triangles");
  Mesh all;
  for (size_t i = 0; i < count; ++i) {
    Transform transform = Transform::Identity();
    if (3 * i < places.size()) transform.translate(Vec3(&places[3 * i]));
    if (4 * i < turns.size()) transform.rotate(Eigen::Quaterniond(&turns[4 * i]).normalized());
    if (3 * i < scales.size()) transform.scale(Vec3(&scales[3 * i]));
    append(all, transformed(mesh, transform));
  }
  return all;
}

}  // namespace

void read_node_meshes(const Json& json, Accessors& accessors, const ImportSettings& settings, Scene& scene) {
  MeshReader reader(json, accessors, settings.limits);
  Worlds worlds;
  if (json.contains("skins")) {
    for (const SceneNode& node : scene.nodes) worlds.emplace(node.id, node.world);
  }
  std::map<std::pair<size_t, Numbers>, std::shared_ptr<const Mesh>> shared;
  size_t instanced_triangles = 0;
  for (SceneNode& node : scene.nodes) {
    const Json& source = json["nodes"][node.id];
    if (!source.contains("mesh")) continue;
    const size_t index = size_member(source, "mesh");
    Pose pose;
    pose.morph_weights = default_weights(source, item(json, "meshes", index));
    if (source.contains("skin"))
      pose.joints = joints_of(json, item(json, "skins", source["skin"]), accessors, worlds);
    if (!pose.joints.empty()) {
      // A skinned mesh is placed by its joints alone, so cancel the transform of its node.
      if (!node.world.inverse().matrix().allFinite()) node.world = Transform::Identity();
      for (Transform& joint : pose.joints) joint = node.world.inverse() * joint;
      node.mesh = std::make_shared<Mesh>(reader.read(index, pose));
      continue;
    }
    std::shared_ptr<const Mesh>& mesh = shared[{index, pose.morph_weights}];
    if (!mesh) mesh = std::make_shared<Mesh>(reader.read(index, pose));
    node.mesh = mesh;
    const Json& instances = member(extension(source, gpu_instancing), "attributes");
    if (instances.is_null() || settings.engine == Engine::godot) continue;
    node.mesh = std::make_shared<Mesh>(instanced(*mesh, json, instances, accessors, settings.limits));
    check_limit(instanced_triangles += std::max(node.mesh->triangles.size(), node.mesh->points.size() / 3),
                settings.limits.triangles, "the number of triangles", "triangles");
  }
}

}  // namespace hullcheck::gltf
