// What a file holds, whatever its format: in metres, right-handed, Y up, in the file's world space.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "geometry/art.h"
#include "geometry/cook.h"
#include "geometry/overlap.h"

namespace hullcheck {

using NodeId = int64_t;  // An FBX object id, or a glTF node index.

// How the file says that something is collision.
enum class Convention {
  unreal_prefix,  // UCX_Chair_00
  godot_suffix,   // Chair-convcolonly
  render_mesh,    // Chair-convcol: the art is its own collider
};

// Where a collider is in its file.
struct Address {
  NodeId node = 0;
  Convention convention = Convention::unreal_prefix;
  TriangleList shell;  // Its triangles in the node's mesh; empty if it is the whole node.
};

struct Collider {
  std::string name;
  Shape shape;
  Cooked cooked;
  Address address;
  bool trigger = false;

  const Solid* solid() const { return cooked.solid ? &*cooked.solid : nullptr; }
};

enum class Role { unknown, fixed, dynamic, trigger };  // `fixed` is static, which C++ reserves.
std::string_view name_of(Role role);

struct Body {
  std::string name;
  NodeId node = 0;
  Role role = Role::unknown;
  std::shared_ptr<const Art> art = std::make_shared<Art>();  // Empty in a collision-only body.
  std::vector<Collider> colliders;
  std::string lod_family;  // Shared by the levels of detail of one prop.
  int scene = 0;           // Bodies in different scenes never meet.
};

struct Asset {
  std::vector<Body> bodies;
  std::string units;  // The file's own, for people: "1 unit = 1 cm, Z up".
};

// The convex solids that block movement: no triggers, and no failed cooks.
Solids blocking_solids(const Body& body);

// The bounds of all the collision that cooks and blocks.
Bounds collision_bounds(const Body& body);

}  // namespace hullcheck
