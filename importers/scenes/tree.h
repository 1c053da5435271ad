// A Godot or Unity scene with all its instances opened, in terms that the two engines share.
#pragma once

#include "importers/gaps.h"
#include "importers/scenes/form.h"
#include "model/asset.h"

namespace hullcheck::scenes {

// What kind of body a node is. Meshes say nothing about a character's shape, which stands for its movement.
enum class Motion { none, trigger, fixed, kinematic, character, dynamic };

struct NodeCollider {
  std::string name;
  int64_t key = 0;  // Among those of its node. It is the same in every file that brings it in.
  int64_t id = 0;   // Only its format reads this.
  Form form;
  Transform frame = Transform::Identity();  // From the form's space to the scene's.
  size_t body = 0;                          // The node of the body that it is part of.
  bool trigger = false;
  bool is_two_sided = false;
  bool is_of_a_render_mesh = false;  // Rather than of points that were chosen for it.
  Layers layers;
  std::string tag;
  int line = 0;
  Path model;                 // The file of its mesh, if that is a model.
  std::string name_in_model;  // Where the model itself asks for this collider.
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
  int64_t key = 0;               // Among its siblings. It is the same in every file that brings it in.
  std::optional<size_t> parent;  // An earlier node.
  Transform world = Transform::Identity();
  bool is_detached = false;  // It does not move with its parent.
  Motion motion = Motion::none;
  bool stays_upright = false;  // It cannot tip over.
  std::vector<NodeCollider> colliders;
  std::shared_ptr<const Grid> grid;
  bool has_idle_shapes = false;     // They are switched off, and a script may switch them on.
  bool switches_shapes = false;     // Its script does.
  bool has_unknown_shapes = false;  // They have no bounds, or were not read, or are filled in later.
  int line = 0;

  MeshRef art;    // Null unless it is drawn.
  Path art_file;  // Empty for a mesh that has no file of its own.
  // It draws something that is not at hand. If there is a reason, that is a gap in the check.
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
  bool fits_its_art = true;  // Otherwise the art is incomplete, or the collision is not there to follow it.
  bool walks = false;
  bool is_yet_to_be_made = false;  // Its node is only a mesh so far.
  size_t linkage = 0;  // Bodies that joints or their nesting hold together share one, other than 0.
  size_t linked = 1;   // How many share it.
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
  std::vector<Opened> instances;                  // Each before those within it.
  std::vector<std::pair<size_t, size_t>> joints;  // Between bodies that they keep from colliding.
  Gaps gaps;

  bool is_model = false;
  bool drops_scale = false;  // Of a rigid body, as Godot Physics does.
  // From the frame of the file's own Asset to that of the tree. Absent if that Asset has other bodies.
  std::optional<Transform> from_definition = Transform::Identity();

  // `plan_bodies` fills in the rest.
  std::vector<std::string> paths;  // One for each node, and each different.
  std::vector<BodyPlan> bodies;    // In the order of their nodes.

  const NodeCollider& operator[](const Member& member) const {
    return nodes[member.node].colliders[member.slot];
  }
};

}  // namespace hullcheck::scenes
