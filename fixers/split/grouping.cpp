#include "fixers/split/grouping.h"

#include <string>
#include <unordered_map>

namespace hullcheck::split {
namespace {

struct Group {
  std::vector<size_t> members;
  Envelope envelope;
  double price = 0;
};
using Groups = std::vector<Group>;

double total_price(const Groups& groups) {
  double total = 0;
  for (const Group& group : groups) total += group.price;
  return total;
}

class Grouper {
 public:
  Grouper(const std::vector<Patch>& patches, const Pricing& pricing) : patches_(patches), pricing_(pricing) {}

  // The search meets the same sets again and again.
  Group group_of(std::vector<size_t> members) {
    std::sort(members.begin(), members.end());
    Group group{std::move(members)};
    std::vector<const Envelope*> parts;
    parts.reserve(group.members.size());
    for (const size_t member : group.members)
      group.envelope.extend(*parts.emplace_back(&patches_[member].envelope));
    const std::string key = std::string(reinterpret_cast<const char*>(&group.envelope), sizeof(Envelope));
    const auto [known, is_new] = known_prices_.try_emplace(key);
    if (is_new) known->second = pricing_.of(group.envelope);
    group.price = known->second + pricing_.of_tunnelling(std::move(parts));
    return group;
  }

  Group with(const Group& group, std::span<const size_t> more) {
    std::vector<size_t> members = group.members;
    members.insert(members.end(), more.begin(), more.end());
    return group_of(std::move(members));
  }

  // Joins the cheapest pair until `count` groups are left.
  void merge_down_to(Groups& groups, size_t count) {
    std::vector<std::vector<double>> extra(groups.size(), std::vector<double>(groups.size(), infinity));
    const auto quote = [&](size_t a, size_t b) {
      extra[std::min(a, b)][std::max(a, b)] =
          with(groups[a], groups[b].members).price - groups[a].price - groups[b].price;
    };
    for (size_t a = 0; a < groups.size() && groups.size() > count; ++a) {
      for (size_t b = a + 1; b < groups.size(); ++b) quote(a, b);
    }
    for (size_t left = groups.size(); left > count; --left) {
      const auto row =
          std::ranges::min_element(extra, {}, [](const auto& prices) { return std::ranges::min(prices); });
      const size_t kept = row - extra.begin();
      const size_t gone = std::ranges::min_element(*row) - row->begin();
      groups[kept] = with(groups[kept], std::exchange(groups[gone], {}).members);
      for (size_t other = 0; other < groups.size(); ++other) {
        extra[gone][other] = extra[other][gone] = infinity;
        if (other != kept && !groups[other].members.empty()) quote(kept, other);
      }
    }
    std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  }

  // Puts the patch where it adds least, and returns how much that is.
  double place(size_t patch, Groups& groups) {
    size_t best = 0;
    double least = infinity;
    for (size_t i = 0; i < groups.size(); ++i) {
      const double extra = with(groups[i], {&patch, 1}).price - groups[i].price;
      if (extra < least - 1e-9) std::tie(least, best) = std::pair(extra, i);
    }
    groups[best] = with(groups[best], {&patch, 1});
    return least;
  }

  // Lets each patch in turn move to the group that suits it best.
  void settle(Groups& groups) {
    for (size_t patch = 0; patch < patches_.size(); ++patch) {
      Group& home = *std::ranges::find_if(
          groups, [&](const Group& group) { return std::ranges::binary_search(group.members, patch); });
      std::vector<size_t> rest = home.members;
      std::erase(rest, patch);
      Group without = group_of(std::move(rest));
      if (without.price > home.price - 1e-9) continue;
      home = std::move(without);
      place(patch, groups);
    }
    std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  }

  // One group less: by a merger, or by sharing one group's patches among the rest.
  Groups one_less(const Groups& groups) {
    Groups best = groups;
    merge_down_to(best, groups.size() - 1);
    for (size_t i = 0; i < groups.size(); ++i) {
      Groups rest = groups;
      rest.erase(rest.begin() + i);
      double total = total_price(rest);
      for (const size_t patch : groups[i].members) {
        if (total < total_price(best)) total += place(patch, rest);
      }
      if (total < total_price(best)) best = std::move(rest);
    }
    settle(best);
    return best;
  }

 private:
  const std::vector<Patch>& patches_;
  const Pricing& pricing_;
  std::unordered_map<std::string, double> known_prices_;  // By the envelope's bytes.
};

}  // namespace

std::vector<Patch> group_patches(const std::vector<Patch>& patches, const Waste& waste,
                                 const Pricing& pricing, size_t most) {
  // What a further piece must save, to be worth an artist's attention.
  constexpr double piece_worth = 0.0015;
  Grouper grouper(patches, pricing);
  Groups groups;
  for (size_t i = 0; i < patches.size(); ++i) groups.push_back(grouper.group_of({i}));
  constexpr size_t careful_steps = 4;  // The last few mergers matter most, and get the slower search.
  grouper.merge_down_to(groups, most + careful_steps);
  grouper.settle(groups);
  while (groups.size() > 1) {
    Groups fewer = grouper.one_less(groups);
    if (groups.size() <= most && total_price(fewer) - total_price(groups) > piece_worth) break;
    groups = std::move(fewer);
  }

  std::vector<Patch> joined_patches;
  for (const Group& group : groups) {
    Patch& patch = joined_patches.emplace_back(Patch{{}, group.envelope, waste.of(group.envelope)});
    for (const size_t member : group.members)
      std::ranges::copy(patches[member].polygons, std::back_inserter(patch.polygons));
  }
  return joined_patches;
}

}  // namespace hullcheck::split
