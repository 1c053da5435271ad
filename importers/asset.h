// What a file holds, whatever its format: in metres, right-handed, Y up, in the file's world space.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "geometry/art.h"
#include "geometry/cook.h"
#include "geometry/overlap.h"

namespace hullcheck {

using NodeId = int64_t;  // An FBX object id, or a glTF node index.

// How the file says that something is collision.
enum class Convention {
  unreal_prefix,   // UCX_Chair_00
  godot_suffix,    // Chair-convcolonly
  render_mesh,     // Chair-convcol: the art is its own collider
  plain_suffix,    // Chair_collider, or a studio's own pattern
  gltf_physics,    // An extension on its node
  unreal_package,  // An entry of a .uasset's body setup
};

// `any` is every engine's names at once, as the file suggests.
enum class Engine { any, unreal, unreal_legacy, godot, unity };

// Where a collider is in its file.
struct Address {
  NodeId node = 0;
  Convention convention = Convention::unreal_prefix;
  TriangleList shell;  // Its triangles in the node's mesh; empty if it is the whole node.
  size_t slot = 0;     // For glTF physics, which of gltf::physics_slots.
};

// Which collision systems a collider is in, and which it meets.
struct Filter {
  std::set<std::string> systems;
  std::set<std::string> never_with;
  std::optional<std::set<std::string>> only_with;

  bool operator==(const Filter&) const = default;
};

struct Collider {
  std::string name;
  Shape shape;
  Cooked cooked;
  Address address;
  bool trigger = false;
  Filter filter;

  const Solid* solid() const { return cooked.solid ? &*cooked.solid : nullptr; }
};

enum class Role { unknown, fixed, dynamic, trigger };  // `fixed` is static, which C++ reserves.
std::string_view name_of(Role role);

// Where a body in a layout comes from.
struct Origin {
  std::filesystem::path file;
  size_t body = 0;
  Transform transform = Transform::Identity();
  int placement = 0;
};

struct Body {
  std::string name;
  NodeId node = 0;
  Role role = Role::unknown;
  std::shared_ptr<const Art> art = std::make_shared<Art>();  // Empty in a collision-only body.
  std::vector<Collider> colliders;
  std::string lod_family;  // Shared by the levels of detail of one prop.
  int scene = 0;           // Bodies in different scenes never meet.
  bool orphan = false;     // It is colliders that name a mesh which is not there.
  // Its colliders are tied to it by place alone, and may serve other meshes too.
  bool shares_collision = false;
  bool needs_no_collider = false;  // The file says that its colliders, if any, are not used.
  bool has_unread_shapes = false;
  bool jointed = false;
  std::optional<Origin> origin;
};

struct Asset {
  std::vector<Body> bodies;
  std::string units;            // The file's own, for people: "1 unit = 1 cm, Z up".
  Engine engine = Engine::any;  // As the user named it.
  bool for_unreal = false;      // Unreal's importer is expected to read it.
  bool is_package = false;
  std::string editor_path;  // Of a package: "/Game/Props/SM_Bed".
  std::optional<std::filesystem::path>
      source_file;                 // What a package was imported from, if that is at hand and unchanged.
  std::vector<std::string> notes;  // What could not be checked, and why.
};

bool can_collide(const Collider& a, const Collider& b);
std::vector<size_t> every_collider(const Body& body);

// The convex solids that block movement: no triggers, and no failed cooks.
Solids blocking_solids(const Body& body);

// The bounds of all the collision that cooks and blocks.
Bounds collision_bounds(const Body& body);

}  // namespace hullcheck
