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

// What a file states outright about a node.
struct NodePhysics {
  std::optional<Role> role;  // Makes it a body.
  std::vector<PhysicsCollider> colliders;
  std::set<NodeId> joints;  // Those that it is an end of, and that stop their two ends colliding.
};

struct SceneNode {
  NodeId id = 0;
  std::string name;
  std::optional<size_t> parent;             // An earlier node.
  Transform world = Transform::Identity();  // From its mesh's space to ours.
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
  double unit = 1;                 // Metres. It is part of each node's `world`, and no part of its scale.
  Engine points_to = Engine::any;  // By its content. It counts only where no engine is named.
  std::vector<std::string> notes;  // What was left unread, and may be collision or art.
};

// Refuses a scene whose instances add up to too many triangles.
void check_triangle_count(const Scene& scene, const ReadLimits& limits);

// Sorts the nodes into bodies and their colliders, and cooks those.
Asset bind_scene(const Scene& scene, ImportSettings settings);

}  // namespace hullcheck
