// A bounding volume hierarchy, for finding the AABBs that meet a region.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "geometry/vectors.h"

namespace hullcheck {

class BoundsTree {
 public:
  // Empty bounds, and those that are not finite, are never found.
  explicit BoundsTree(std::span<const Bounds> all);

  // Calls `visit` with the index of each AABB that meets the region, until it returns false.
  void search(const Bounds& region, const std::function<bool(size_t)>& visit) const;

  std::vector<size_t> meeting(const Bounds& region) const;  // In ascending order.

 private:
  struct Node {
    Bounds bounds;
    size_t end = 0;   // Nodes are stored depth first. This is the index just past the node's subtree.
    size_t item = 0;  // For a leaf.
  };
  void add_subtree(std::span<size_t> items, std::span<const Bounds> all);

  std::vector<Node> nodes_;
};

}  // namespace hullcheck
