#include "geometry/bounds_tree.h"

#include <algorithm>

namespace hullcheck {

BoundsTree::BoundsTree(std::span<const Bounds> all) {
  std::vector<size_t> items;
  for (size_t i = 0; i < all.size(); ++i) {
    if (!all[i].isEmpty() && all[i].center().allFinite()) items.push_back(i);
  }
  nodes_.reserve(2 * items.size());
  if (!items.empty()) add_subtree(items, all);
}

void BoundsTree::add_subtree(std::span<size_t> items, std::span<const Bounds> all) {
  const size_t node = nodes_.size();
  nodes_.push_back({.item = items.front()});
  Bounds centres;
  for (const size_t item : items) {
    nodes_[node].bounds.extend(all[item]);
    centres.extend(Vec3(all[item].center()));
  }
  if (items.size() > 1) {
    Eigen::Index axis = 0;
    centres.sizes().maxCoeff(&axis);
    const size_t half = items.size() / 2;
    // The index breaks ties, so that every standard library builds the same tree.
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [&](size_t a, size_t b) {
                       return std::pair(all[a].center()[axis], a) < std::pair(all[b].center()[axis], b);
                     });
    add_subtree(items.first(half), all);
    add_subtree(items.subspan(half), all);
  }
  nodes_[node].end = nodes_.size();
}

void BoundsTree::search(const Bounds& region, const std::function<bool(size_t)>& visit) const {
  for (size_t at = 0; at < nodes_.size();) {
    const Node& node = nodes_[at];
    const bool meets = node.bounds.intersects(region);
    if (meets && node.end == at + 1 && !visit(node.item)) return;
    at = meets ? at + 1 : node.end;
  }
}

std::vector<size_t> BoundsTree::meeting(const Bounds& region) const {
  std::vector<size_t> found;
  search(region, [&](size_t item) {
    found.push_back(item);
    return true;
  });
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace hullcheck
