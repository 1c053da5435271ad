// What an engine makes of each node: art, collision or nothing.
#pragma once

#include "importers/nodes/names.h"

namespace hullcheck {

struct NodeUse {
  std::optional<NameTag> tag;
  bool dropped = false;             // It is neither art nor collision.
  std::optional<size_t> lod_group;  // The nearest LOD group above the node.
  int lod_level = 0;

  bool has_prefix() const { return tag && !dropped && tag->convention == Convention::unreal_prefix; }
  bool is_hidden_collider() const { return tag && tag->convention != Convention::render_mesh; }
  bool is_drawn() const { return !dropped && !is_hidden_collider(); }
};

// One for each node.
std::vector<NodeUse> node_uses(const Scene& scene, const ImportSettings& settings);

// Whether a collider has a `usage`, or a prefix that Unreal lacks and Enfusion has.
bool points_to_enfusion(const Scene& scene);

}  // namespace hullcheck
