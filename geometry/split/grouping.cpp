#include "geometry/split/grouping.h"

#include <string>
#include <unordered_map>

namespace hullcheck::split {
namespace {

constexpr double rounding = 1e-9;

struct Group {
  std::vector<size_t> members;
  KDop envelope;
  Quotes quotes{};
  Choice choice;
};
using Groups = std::vector<Group>;

Choice total_of(const Groups& groups) {
  Choice total;
  for (const Group& group : groups) {
    total.price += group.choice.price;
    total.pieces += group.choice.pieces;
  }
  return total;
}

class Grouper {
 public:
  Grouper(const std::vector<Patch>& patches, const Pricing& pricing) : patches_(patches), pricing_(pricing) {}

  // The price of a piece. It rises until the count is near the budget.
  double piece_worth = least_piece_worth;

  Group group_of(std::vector<size_t> members) {
    if (members.empty()) return {};
    std::sort(members.begin(), members.end());
    Group group{std::move(members)};
    std::vector<const KDop*> parts;
    parts.reserve(group.members.size());
    for (const size_t member : group.members)
      group.envelope.extend(*parts.emplace_back(&patches_[member].envelope));
    // The search meets the same regions again and again.
    const std::string key = std::string(reinterpret_cast<const char*>(&group.envelope), sizeof(KDop));
    const auto [known, is_new] = known_quotes_.try_emplace(key);
    if (is_new) known->second = pricing_.quotes_for(group.envelope);
    const double tunnelling = pricing_.of_tunnelling(std::move(parts));
    std::ranges::transform(known->second, group.quotes.begin(),
                           [&](double quote) { return quote + tunnelling; });
    group.choice = pricing_.cheapest(group.quotes, piece_worth);
    return group;
  }

  // Makes each change that lowers the price, but stops once there are at most `enough` pieces.
  void improve(Groups& groups, size_t enough) {
    for (Group& group : groups) group = group_of(group.members);
    do {
      merge(groups, enough);
      if (total_of(groups).pieces <= enough) return;
      settle(groups);
    } while (total_of(groups).pieces > enough && dissolve_one(groups));
  }

  // Moves each patch in turn to the group that suits it best, unless that would add a piece.
  void settle(Groups& groups) {
    for (size_t patch = 0; patch < patches_.size(); ++patch) {
      Group& home = *std::ranges::find_if(
          groups, [&](const Group& group) { return std::ranges::binary_search(group.members, patch); });
      std::vector<size_t> rest = home.members;
      std::erase(rest, patch);
      Group without = group_of(std::move(rest));
      if (without.choice.price > home.choice.price - rounding) continue;
      const Groups before = groups;
      home = std::move(without);
      place(patch, groups);
      if (total_of(groups).pieces > total_of(before).pieces) groups = before;
    }
    std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  }

  // Reduces the piece count to `most` by the cheapest single change: choosing other forms, merging two
  // groups, or sharing one group's patches among the rest.
  void cut_down_to(Groups& groups, size_t most) {
    Groups best = groups;
    double least = choose_forms(best, most);
    const auto consider = [&](Groups trial) {
      if (const double price = choose_forms(trial, most); price < least)
        std::tie(least, best) = std::pair(price, std::move(trial));
    };
    for (size_t gone = 0; gone < groups.size() && groups.size() > 1; ++gone) {
      Groups rest = groups;
      rest.erase(rest.begin() + static_cast<ptrdiff_t>(gone));
      for (size_t kept = 0; kept < gone; ++kept) {
        Groups merged = rest;
        merged[kept] = with(rest[kept], groups[gone].members);
        consider(std::move(merged));
      }
      for (const size_t patch : groups[gone].members) place(patch, rest);
      consider(std::move(rest));
    }
    groups = std::move(best);
  }

 private:
  // Chooses the cheapest forms for the groups that make at most `most` pieces in total, and returns their
  // price.
  double choose_forms(Groups& groups, size_t most) const {
    // Dynamic programming: table[i][n] holds the lowest price for the first i groups with at most n pieces,
    // and the last group's choice.
    std::vector<std::vector<std::pair<double, Choice>>> table(
        groups.size() + 1, std::vector(most + 1, std::pair(infinity, Choice())));
    std::ranges::fill(table.front(), std::pair(0.0, Choice()));
    for (size_t i = 0; i < groups.size(); ++i) {
      for (const Choice& choice : pricing_.choices(groups[i].quotes, least_piece_worth)) {
        for (size_t count = choice.pieces; count <= most; ++count) {
          const double price = table[i][count - choice.pieces].first + choice.price;
          if (price < table[i + 1][count].first) table[i + 1][count] = {price, choice};
        }
      }
    }
    for (size_t i = groups.size(), count = most; i > 0 && table.back()[most].first < infinity; --i) {
      groups[i - 1].choice = table[i][count].second;
      count -= groups[i - 1].choice.pieces;
    }
    return table.back()[most].first;
  }

  Group with(const Group& group, std::span<const size_t> more) {
    std::vector<size_t> members = group.members;
    members.insert(members.end(), more.begin(), more.end());
    return group_of(std::move(members));
  }

  // Repeatedly merges the pair of groups that saves most, until no merge saves anything.
  void merge(Groups& groups, size_t enough) {
    std::vector<std::vector<double>> extra(groups.size(), std::vector<double>(groups.size(), infinity));
    const auto quote = [&](size_t a, size_t b) {
      extra[std::min(a, b)][std::max(a, b)] =
          with(groups[a], groups[b].members).choice.price - groups[a].choice.price - groups[b].choice.price;
    };
    for (size_t a = 0; a < groups.size(); ++a) {
      for (size_t b = a + 1; b < groups.size(); ++b) quote(a, b);
    }
    while (total_of(groups).pieces > enough) {
      const auto row =
          std::ranges::min_element(extra, {}, [](const auto& prices) { return std::ranges::min(prices); });
      const size_t kept = row - extra.begin();
      const size_t gone = std::ranges::min_element(*row) - row->begin();
      if (extra[kept][gone] >= 0) break;
      groups[kept] = with(groups[kept], std::exchange(groups[gone], {}).members);
      for (size_t other = 0; other < groups.size(); ++other) {
        extra[gone][other] = extra[other][gone] = infinity;
        if (other != kept && !groups[other].members.empty()) quote(kept, other);
      }
    }
    std::erase_if(groups, [](const Group& group) { return group.members.empty(); });
  }

  // Adds the patch to the group whose price rises least, and returns that rise.
  double place(size_t patch, Groups& groups) {
    size_t best = 0;
    double least = infinity;
    for (size_t i = 0; i < groups.size(); ++i) {
      const double extra = with(groups[i], {&patch, 1}).choice.price - groups[i].choice.price;
      if (extra < least - rounding) std::tie(least, best) = std::pair(extra, i);
    }
    groups[best] = with(groups[best], {&patch, 1});
    return least;
  }

  // Shares one group's patches among the other groups, if that lowers the price.
  bool dissolve_one(Groups& groups) {
    Groups best = groups;
    for (size_t i = 0; i < groups.size() && groups.size() > 1; ++i) {
      Groups rest = groups;
      rest.erase(rest.begin() + static_cast<ptrdiff_t>(i));
      double total = total_of(rest).price;
      for (const size_t patch : groups[i].members) {
        if (total < total_of(best).price) total += place(patch, rest);
      }
      if (total < total_of(best).price) best = std::move(rest);
    }
    return std::exchange(groups, best).size() > best.size();
  }

  const std::vector<Patch>& patches_;
  const Pricing& pricing_;
  std::unordered_map<std::string, Quotes> known_quotes_;  // By the envelope's bytes.
};

}  // namespace

Grouping group_patches(const std::vector<Patch>& patches, const BlockedSpace& waste, const Pricing& pricing,
                       size_t most) {
  // The factor for piece_worth. It is small, so that one step seldom removes several pieces.
  constexpr double rise = 1.5;
  Grouper grouper(patches, pricing);
  Groups groups;
  for (size_t i = 0; i < patches.size(); ++i) groups.push_back(grouper.group_of({i}));
  grouper.improve(groups, 0);
  const bool is_held_back = total_of(groups).pieces > most;
  constexpr size_t careful_steps = 4;  // The last few pieces matter most, and get the slower search.
  while (total_of(groups).pieces > most + careful_steps) {
    grouper.piece_worth *= rise;
    grouper.improve(groups, most + careful_steps);
  }
  while (total_of(groups).pieces > most) grouper.cut_down_to(groups, total_of(groups).pieces - 1);

  Grouping grouping{.is_held_back = is_held_back};
  for (const Group& group : groups) {
    Patch& patch = grouping.groups.emplace_back(Patch{{}, group.envelope, waste.of(group.envelope)});
    for (const size_t member : group.members)
      std::ranges::copy(patches[member].polygons, std::back_inserter(patch.polygons));
    grouping.choices.push_back(group.choice);
  }
  return grouping;
}

}  // namespace hullcheck::split
