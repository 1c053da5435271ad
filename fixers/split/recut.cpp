#include "fixers/split/recut.h"

#include <set>

namespace hullcheck::split {
namespace {

using Pair = std::pair<size_t, size_t>;

// Of the touching pairs that have not been tried, the one that wastes most.
std::optional<Pair> worst_pair(const std::vector<Patch>& groups, const std::set<Pair>& tried) {
  constexpr double worth_a_try = 0.001;  // Of the free space.
  std::optional<Pair> worst;
  double most = worth_a_try;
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

}  // namespace

void recut_borders(std::vector<Patch>& groups, const Waste& waste, const Pricing& pricing) {
  const size_t most_tries = 5 * groups.size();
  constexpr double least_gain = 0.0002;  // Less is the grid's noise.
  const auto price = [&](const Patch& a, const Patch& b) {
    return pricing.of(a.envelope) + pricing.of(b.envelope);
  };
  std::set<Pair> tried;
  for (size_t tries = 0; tries < most_tries; ++tries) {
    const std::optional<Pair> pair = worst_pair(groups, tried);
    if (!pair) break;
    Patch& a = groups[pair->first];
    Patch& b = groups[pair->second];
    std::vector<Polygon> both = a.polygons;
    both.insert(both.end(), b.polygons.begin(), b.polygons.end());
    std::optional<Halves> halves = cut_in_two(make_patch(std::move(both), waste), waste);
    if (halves && price(halves->front(), halves->back()) < price(a, b) - least_gain) {
      a = std::move(halves->front());
      b = std::move(halves->back());
      std::erase_if(tried, [&](const Pair& other) {
        return other.first == pair->first || other.first == pair->second || other.second == pair->first ||
               other.second == pair->second;
      });
    }
    tried.insert(*pair);
  }
}

}  // namespace hullcheck::split
