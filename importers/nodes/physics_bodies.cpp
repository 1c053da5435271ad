#include "importers/nodes/physics_bodies.h"

namespace hullcheck {
namespace {

std::vector<bool> body_roots(const Scene& scene) {
  std::vector<bool> is_root(scene.nodes.size());
  std::vector<bool> under_role(scene.nodes.size());
  std::vector<bool> has_mesh_below(scene.nodes.size());
  for (const SceneNode& node : scene.nodes) {
    if (node.mesh && node.parent) has_mesh_below[*node.parent] = true;
  }
  for (size_t i = 0; i < scene.nodes.size(); ++i) {
    const SceneNode& node = scene.nodes[i];
    is_root[i] = node.physics.role.has_value();
    under_role[i] = is_root[i] || (node.parent && under_role[*node.parent]);
    if (under_role[i] || node.physics.colliders.empty()) continue;
    // An offset collider needs a separate node. So a collider on a node with no mesh belongs to the mesh or
    // static body above it.
    const bool serves_parent =
        !node.mesh && !has_mesh_below[i] && node.parent &&
        (scene.nodes[*node.parent].mesh || is_root[*node.parent] || has_mesh_below[*node.parent]);
    is_root[serves_parent ? node.parent.value_or(i) : i] = true;
  }
  return is_root;
}

}  // namespace

std::vector<std::optional<size_t>> add_physics_bodies(const Scene& scene, const std::vector<NodeUse>& uses,
                                                      std::vector<Body>& bodies) {
  const std::vector<bool> is_root = body_roots(scene);
  std::vector<std::optional<size_t>> body_of(scene.nodes.size());
  std::map<size_t, Mesh> meshes;
  for (size_t i = 0; i < scene.nodes.size(); ++i) {
    const SceneNode& node = scene.nodes[i];
    body_of[i] = is_root[i] ? bodies.size() : node.parent ? body_of[*node.parent] : std::nullopt;
    if (is_root[i])
      bodies.push_back({.name = node.name,
                        .site = site_at({.node = node.id, .slot = bodies.size()}),
                        .role = node.physics.role.value_or(Role::fixed),
                        .scene = node.scene});
    if (!body_of[i]) continue;
    Body& body = bodies[body_of[i].value_or(0)];
    body.joints.insert(node.physics.joints.begin(), node.physics.joints.end());
    if (node.mesh && uses[i].is_drawn())
      append(meshes[body_of[i].value_or(0)], transformed(*node.mesh, node.world));
    for (const PhysicsCollider& stated : node.physics.colliders) {
      Shape shape = transformed(stated.shape, node.world);
      shape.flat_is_solid = shape.kind == ShapeKind::box && !shape.zero_scale;
      Cooked cooked = cook(shape);
      body.colliders.push_back({node.name, std::move(shape), std::move(cooked),
                                site_at({node.id, Convention::gltf_physics, stated.slot}),
                                stated.shape.kind == ShapeKind::hull ? Nature::hull_of_mesh : Nature::stated,
                                stated.trigger, stated.layers});
    }
  }
  for (auto& [body, mesh] : meshes) bodies[body].art = std::make_shared<Art>(std::move(mesh));
  for (Body& body : bodies) {
    if (!body.colliders.empty() && std::ranges::all_of(body.colliders, &Collider::trigger))
      body.role = Role::trigger;
  }
  return body_of;
}

}  // namespace hullcheck
