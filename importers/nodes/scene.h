// A file's nodes, before anything is known about which of them are collision.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "importers/nodes/address.h"
#include "importers/settings.h"

namespace hullcheck {

struct PhysicsCollider {
  Shape shape;  // In its node's space.
  size_t slot = 0;
  bool trigger = false;
  Layers layers;
};

// The physics data that a file gives for a node.
struct NodePhysics {
  std::optional<Role> role;  // If set, the node is a body.
  std::vector<PhysicsCollider> colliders;
  std::set<NodeId> joints;  // The joints attached to this node that disable collision between their two ends.
};

struct SceneNode {
  NodeId id = 0;
  std::string name;
  std::optional<size_t> parent;             // An earlier node.
  Transform world = Transform::Identity();  // From the mesh's space to hullcheck's world space.
  std::shared_ptr<const Mesh> mesh;         // Shared by instances. Null if it has none.
  std::string mesh_name;
  std::string usage;          // Enfusion's name for a collider's layers.
  bool could_be_mesh = true;  // False for cameras, lights and bones.
  bool is_bone = false;
  bool is_animated = false;
  bool is_lod_group = false;
  int scene = 0;
  NodePhysics physics;
};

struct Scene {
  std::vector<SceneNode> nodes;
  std::string units = "1 unit = 100 cm, Y up";
  // Metres per file unit. Each node's `world` includes this factor, but it does not count as scale.
  double unit = 1;
  // The engine that the file's content suggests. Used only if no engine is set.
  Engine points_to = Engine::any;
  std::vector<std::string> notes;  // Describes unread content that may be collision or art.
};

// Refuses a scene whose instances add up to too many triangles.
void check_triangle_count(const Scene& scene, const ReadLimits& limits);

// Groups the nodes into bodies and colliders, and cooks the colliders.
Asset bind_scene(const Scene& scene, ImportSettings settings);

}  // namespace hullcheck
