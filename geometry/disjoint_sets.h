// Union-find over the numbers 0 to size - 1.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace hullcheck {

class DisjointSets {
 public:
  explicit DisjointSets(size_t size) : parent_(size) { std::iota(parent_.begin(), parent_.end(), 0); }

  // Returns the smallest member of the set.
  uint32_t find(uint32_t member) {
    while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
    return member;
  }

  void join(uint32_t a, uint32_t b) {
    a = find(a);
    b = find(b);
    parent_[std::max(a, b)] = std::min(a, b);
  }

  // Each set is in ascending order, and the sets are ordered by their smallest members.
  std::vector<std::vector<uint32_t>> groups() {
    std::vector<std::vector<uint32_t>> all;
    std::vector<size_t> group_of(parent_.size());
    for (uint32_t member = 0; member < parent_.size(); ++member) {
      const uint32_t least = find(member);
      if (least == member) {
        group_of[least] = all.size();
        all.emplace_back();
      }
      all[group_of[least]].push_back(member);
    }
    return all;
  }

 private:
  std::vector<uint32_t> parent_;
};

}  // namespace hullcheck
