#include "geometry/split/recut.h"

#include <set>

namespace hullcheck::split {
namespace {

constexpr double least_gain = 0.0002;  // Of the free space. Less is the grid's noise.

using Pair = std::pair<size_t, size_t>;

// Of the touching pairs that have not been tried, the one that wastes most.
std::optional<Pair> worst_pair(const std::vector<Patch>& groups, const std::set<Pair>& tried) {
  std::optional<Pair> worst;
  double most = least_gain;
  for (size_t a = 0; a < groups.size(); ++a) {
    for (size_t b = a + 1; b < groups.size(); ++b) {
      const bool touch = (groups[a].envelope.low <= groups[b].envelope.high + 1).all() &&
                         (groups[b].envelope.low <= groups[a].envelope.high + 1).all();
      if (!touch || groups[a].waste + groups[b].waste <= most || tried.contains({a, b})) continue;
      most = groups[a].waste + groups[b].waste;
      worst = {a, b};
    }
  }
  return worst;
}

// The cheapest forms for two halves that make at most `most` pieces together.
std::optional<std::array<Choice, 2>> choices_for(const Halves& halves, const Pricing& pricing, size_t most,
                                                 double to_beat) {
  std::optional<std::array<Choice, 2>> best;
  const std::vector<Choice> for_b =
      pricing.choices(pricing.quotes_for(halves[1].envelope), least_piece_worth);
  for (const Choice& a : pricing.choices(pricing.quotes_for(halves[0].envelope), least_piece_worth)) {
    for (const Choice& b : for_b) {
      if (a.pieces + b.pieces > most || a.price + b.price >= to_beat - least_gain) continue;
      to_beat = a.price + b.price + least_gain;
      best = {a, b};
    }
  }
  return best;
}

size_t spare_pieces(const Grouping& grouping, size_t most) {
  for (const Choice& choice : grouping.choices) most -= choice.pieces;
  return most;
}

// Grouping is greedy, and may leave part of the piece budget unused. This spends it on cutting the costliest
// groups.
void spend_spare_pieces(Grouping& grouping, const BlockedSpace& waste, const Pricing& pricing, size_t most) {
  std::vector<Patch>& groups = grouping.groups;
  for (std::set<size_t> tried; spare_pieces(grouping, most) > 0;) {
    const auto cost = [&](size_t i) { return tried.contains(i) ? 0 : grouping.choices[i].price; };
    size_t worst = 0;
    for (size_t i = 0; i < groups.size(); ++i) worst = cost(i) > cost(worst) ? i : worst;
    if (cost(worst) < 2 * hull_charge + least_piece_worth) return;  // No cut could pay for itself.
    std::optional<Halves> halves = cut_in_two(groups[worst], waste);
    const size_t allowed = spare_pieces(grouping, most) + grouping.choices[worst].pieces;
    const auto choices = halves ? choices_for(*halves, pricing, allowed, cost(worst)) : std::nullopt;
    if (!halves || !choices) {
      tried.insert(worst);
      continue;
    }
    groups[worst] = std::move(halves->front());
    groups.push_back(std::move(halves->back()));
    grouping.choices[worst] = choices->front();
    grouping.choices.push_back(choices->back());
  }
}

}  // namespace

void recut_borders(Grouping& grouping, const BlockedSpace& waste, const Pricing& pricing, size_t most) {
  spend_spare_pieces(grouping, waste, pricing, most);
  std::vector<Patch>& groups = grouping.groups;
  const size_t most_tries = 5 * groups.size();
  std::set<Pair> tried;
  for (size_t tries = 0; tries < most_tries; ++tries) {
    const std::optional<Pair> pair = worst_pair(groups, tried);
    if (!pair) break;
    const size_t a = pair->first;
    const size_t b = pair->second;
    std::vector<Polygon> both = groups[a].polygons;
    both.insert(both.end(), groups[b].polygons.begin(), groups[b].polygons.end());
    std::optional<Halves> halves = cut_in_two(make_patch(std::move(both), waste), waste);
    Choice& for_a = grouping.choices[a];
    Choice& for_b = grouping.choices[b];
    const size_t allowed = spare_pieces(grouping, most) + for_a.pieces + for_b.pieces;
    const auto choices =
        halves ? choices_for(*halves, pricing, allowed, for_a.price + for_b.price) : std::nullopt;
    if (halves && choices) {
      groups[a] = std::move(halves->front());
      groups[b] = std::move(halves->back());
      for_a = choices->front();
      for_b = choices->back();
      std::erase_if(tried, [&](const Pair& other) {
        return other.first == a || other.first == b || other.second == a || other.second == b;
      });
    }
    tried.insert(*pair);
  }
}

}  // namespace hullcheck::split
