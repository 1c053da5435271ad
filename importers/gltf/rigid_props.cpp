#include "importers/gltf/rigid_props.h"

#include "geometry/disjoint_sets.h"
#include "importers/gltf/patch_physics.h"
#include "importers/gltf/read_scene.h"
#include "importers/nodes/node_uses.h"

namespace hullcheck::gltf {
namespace {

bool all_touch(const std::vector<Bounds>& meshes) {
  constexpr double touching = 0.01;    // m
  constexpr size_t most_meshes = 200;  // A group of more meshes is a level, not a prop.
  if (meshes.size() > most_meshes) return false;
  DisjointSets sets(meshes.size());
  for (size_t a = 0; a < meshes.size(); ++a) {
    for (size_t b = 0; b < a; ++b) {
      if (padded(meshes[a], touching).intersects(meshes[b])) sets.join(a, b);
    }
  }
  return sets.groups().size() == 1;
}

// The node's world scale. X is negative if the node is mirrored.
Vec3 scale_of(const SceneNode& node) {
  Vec3 scale = node.world.linear().colwise().norm();
  if (node.world.linear().determinant() < 0) scale.x() *= -1;
  return scale;
}

void divide_scale(Json& node, const Vec3& scale) {
  if (!node.contains("matrix") && !node.contains("scale")) node["scale"] = {1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    const auto divide = [&](Json& number) { number = number.get<double>() / scale[axis]; };
    if (!node.contains("matrix")) divide(node["scale"][axis]);
    for (int row = 0; row < 3 && node.contains("matrix"); ++row) divide(node["matrix"][4 * axis + row]);
  }
  if (member(node, "scale") == Json{1, 1, 1}) node.erase("scale");
}

}  // namespace

std::set<NodeId> mark_rigid_props(Scene& scene, const ImportSettings& settings) {
  if (settings.engine != Engine::godot || settings.role != Role::dynamic) return {};
  const std::vector<NodeUse> uses = node_uses(scene, settings);
  std::vector<std::vector<Bounds>> meshes_below(scene.nodes.size());
  // For each node, the number of its children with a mesh at or below them.
  std::vector<size_t> branches(scene.nodes.size());
  for (size_t i = scene.nodes.size(); i-- > 0;) {
    const SceneNode& node = scene.nodes[i];
    if (uses[i].tag || node.physics.role || !node.physics.colliders.empty()) return {};
    if (node.mesh && uses[i].is_drawn())
      meshes_below[i].push_back(transformed(bounds_of(node.mesh->points), node.world));
    if (!node.parent || meshes_below[i].empty()) continue;
    ++branches[*node.parent];
    std::ranges::copy(meshes_below[i], std::back_inserter(meshes_below[*node.parent]));
  }
  std::set<NodeId> marked;
  std::vector<bool> is_taken(scene.nodes.size());
  for (size_t i = 0; i < scene.nodes.size(); ++i) {
    SceneNode& node = scene.nodes[i];
    is_taken[i] = node.parent && is_taken[*node.parent];
    const bool is_a_prop =
        (node.mesh && uses[i].is_drawn()) || (branches[i] > 1 && all_touch(meshes_below[i]));
    if (is_taken[i] || !is_a_prop) continue;
    node.physics.role = Role::dynamic;
    is_taken[i] = true;
    marked.insert(node.id);
  }
  return marked;
}

void make_rigid_prop(Editor& editor, Scene& scene, size_t node) {
  constexpr double rounding = 1e-4;
  SceneNode& own = scene.nodes[node];
  const Vec3 scale = scale_of(own);
  const bool is_scaled = !scale.isOnes(rounding);
  if (!(scale.cwiseAbs().minCoeff() > 0))
    refuse_to_write("its node is scaled flat; give it a scale above 0 on every axis");
  if (is_scaled && own.is_animated)
    refuse_to_write("its node is both scaled and animated; apply its scale before exporting it");
  Json child = take_mesh_for_a_child(editor, own.id);
  if (is_scaled) {
    Json& json = editor.json["nodes"][own.id];
    if (json.contains("children")) child["children"] = json["children"];
    json.erase("children");
    divide_scale(json, scale);
    child["scale"] = {scale.x(), scale.y(), scale.z()};
    own.world.scale(scale.cwiseInverse());
  }
  if (is_scaled || child.contains("mesh")) {
    editor.add_node(std::move(child), own.id, own.id);
    Json& children = editor.json["nodes"][own.id]["children"];
    std::rotate(children.begin(), children.end() - 1, children.end());  // The meshes keep their order.
  }
  state_rigid_body(editor, own.id);
}

}  // namespace hullcheck::gltf
