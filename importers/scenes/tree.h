// A Godot or Unity scene with all its instances expanded, in terms that the two engines share.
#pragma once

#include "importers/gaps.h"
#include "importers/scenes/form.h"
#include "model/asset.h"

namespace hullcheck::scenes {

// What kind of body a node is. A character's collider is shaped for movement, so it is not compared with its
// meshes.
enum class Motion { none, trigger, fixed, kinematic, character, dynamic };

struct NodeCollider {
  std::string name;
  // Identifies the collider within its node. It is the same in every file that instances the node.
  int64_t key = 0;
  int64_t id = 0;  // Only its format reads this.
  Form form;
  Transform frame = Transform::Identity();  // From the form's space to the scene's.
  size_t body = 0;                          // The node of the body that it is part of.
  bool trigger = false;
  bool is_two_sided = false;
  bool is_of_a_render_mesh = false;  // Built from a render mesh, not from points made for collision.
  Layers layers;
  std::string tag;
  int line = 0;
  Path model;                 // The file of its mesh, if that is a model.
  std::string name_in_model;  // The collider's name in the model file, if that file defines the collider.
  std::string why_read_only;
};

// The cells of a GridMap. Each places one item.
struct Grid {
  Path library;
  std::vector<AssetRef> items;
  std::vector<std::pair<size_t, Transform>> cells;
  Layers layers;
};

struct Node {
  std::string name;
  // Identifies the node among its siblings. It is the same in every file that instances the node.
  int64_t key = 0;
  std::optional<size_t> parent;  // An earlier node.
  Transform world = Transform::Identity();
  bool is_detached = false;  // It does not move with its parent.
  Motion motion = Motion::none;
  bool stays_upright = false;  // It cannot tip over.
  bool has_gravity = true;
  std::vector<NodeCollider> colliders;
  std::shared_ptr<const Grid> grid;
  bool has_idle_shapes = false;  // The node has disabled shapes, which a script may enable.
  bool switches_shapes = false;  // The node's script enables or disables shapes.
  bool has_script = false;
  bool is_changed_at_start = false;  // A script changes this dynamic body's layers, mode or place.
  bool has_ccd = false;
  // The node has shapes that are unbounded, were not read, or are filled in later.
  bool has_unknown_shapes = false;
  int line = 0;

  MeshRef art;    // Null unless it is drawn.
  Path art_file;  // Empty for a mesh that has no file of its own.
  // The node draws a mesh that is not available. If `why_unknown` is set, the report lists the mesh as
  // unchecked.
  bool has_unknown_art = false;
  std::string why_unknown;

  bool draws() const { return art || has_unknown_art; }
};

// One of a node's colliders.
struct Member {
  size_t node = 0;
  size_t slot = 0;
};

// The nodes that make up one body.
struct BodyPlan {
  size_t node = 0;
  Role role = Role::fixed;
  std::vector<Member> colliders;
  std::vector<size_t> art;
  // False if the art is incomplete, or if the collision is not meant to follow the art.
  bool fits_its_art = true;
  bool walks = false;
  bool is_shard = false;
  bool is_yet_to_be_made = false;  // Its node is only a mesh so far.
  // A group id shared by bodies that are linked by joints or by nesting. 0 for an unlinked body.
  size_t linkage = 0;
  size_t linked = 1;  // The number of bodies in that group.
};

struct Tree;

// A node that is the root of a copy of another file's tree.
struct Opened {
  size_t node = 0;
  std::shared_ptr<const Tree> source;
};

struct Tree {
  Path file;
  Engine engine = Engine::any;
  std::vector<Node> nodes;
  bool has_one_root = true;
  std::vector<Opened> instances;  // Each instance comes before the instances nested in it.
  // Pairs of body nodes whose joint disables collision between them.
  std::vector<std::pair<size_t, size_t>> joints;
  Gaps gaps;

  bool is_model = false;
  bool drops_scale = false;  // The engine ignores a rigid body's scale, as Godot Physics does.
  // From the frame of the file's Asset to the tree's frame. Absent if the Asset's bodies differ from the
  // tree's.
  std::optional<Transform> from_definition = Transform::Identity();

  // `plan_bodies` fills in the rest.
  std::vector<std::string> paths;  // A unique path for each node.
  std::vector<BodyPlan> bodies;    // In the order of their nodes.

  const NodeCollider& operator[](const Member& member) const {
    return nodes[member.node].colliders[member.slot];
  }
};

}  // namespace hullcheck::scenes
