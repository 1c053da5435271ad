// Encodes and decodes Site handles for the formats whose files are trees of nodes.
#pragma once

#include "model/asset.h"

namespace hullcheck {

using NodeId = int64_t;  // An FBX object id, or a glTF node index.

// How the file says that something is collision.
enum class Convention {
  unreal_prefix,  // UCX_Chair_00
  godot_suffix,   // Chair-convcolonly
  render_mesh,    // Chair-convcol: the art is its own collider
  plain_suffix,   // Chair_collider, or a studio's own pattern
  gltf_physics,   // An extension on its node
};

// Where a collider or a body is in its file.
struct Address {
  NodeId node = 0;
  Convention convention = Convention::unreal_prefix;
  // Distinguishes colliders or bodies on the same node. For glTF physics, it indexes gltf::physics_slots().
  size_t slot = 0;
  TriangleList shell;  // A collider's triangles in the node's mesh; empty if it is the whole node.
};

// When a collider's name binds it to two meshes, this slot marks the copy that the second mesh gets.
constexpr size_t borrowed_slot = 1;

Site site_at(const Address& address);
Address address_of(const Site& site);

}  // namespace hullcheck
