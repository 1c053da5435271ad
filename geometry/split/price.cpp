#include "geometry/split/price.h"

#include <bit>

namespace hullcheck::split {

double bevel_allowance(const BlockedSpace& waste, double box_cells) {
  constexpr double bevel_share = 0.08;  // The share of its box that a cushion loses to well-rounded edges.
  return waste.of_near_air(bevel_share * box_cells);
}

double Pricing::of(const KDop& piece) const {
  // The charge for a piece as wide as the grid's diagonal. Where waste is equal, it favours joining nearby
  // parts.
  constexpr double sprawl_charge = 0.01;
  const double tight = waste_.of(piece);
  const double as_box =
      std::max(tight, waste_.of(piece.bounds()) - bevel_allowance(waste_, piece.bounds().volume()));
  return (only_boxes_ ? as_box : std::min(as_box, tight + hull_charge)) +
         sprawl_charge * (piece.high - piece.low).mean() / waste_.diagonal();
}

Quotes Pricing::quotes_for(const KDop& region) const {
  Quotes quotes{};
  for (Form form = 0; form < 1U << mirrors_.size() && !region.empty(); ++form) {
    KDop piece = region;
    for (size_t i = 0; i < mirrors_.size(); ++i) {
      if ((form >> i & 1) != 0) piece.extend(waste_.mirrored(piece, mirrors_[i]));
    }
    quotes.at(form) = of(piece) * (1 << (mirrors_.size() - std::popcount(form)));
  }
  return quotes;
}

std::vector<Choice> Pricing::choices(const Quotes& quotes, double piece_worth) const {
  std::vector<Choice> all(size_t{1} << mirrors_.size());
  for (Form form = 0; form < all.size(); ++form) {
    const size_t pieces = all.size() >> std::popcount(form);
    all[form] = {form, pieces, quotes.at(form) + piece_worth * static_cast<double>(pieces)};
  }
  return all;
}

Choice Pricing::cheapest(const Quotes& quotes, double piece_worth) const {
  return std::ranges::min(choices(quotes, piece_worth), {}, &Choice::price);
}

double Pricing::of_tunnelling(std::vector<const KDop*> parts) const {
  constexpr double charge = 0.01;  // Larger than most of the waste that such a join could save.
  constexpr float far_apart = 6;   // Cells; a little more than the ball is wide.
  for (int axis = 0; axis < 3 && parts.size() > 1; ++axis) {
    std::ranges::sort(parts, {}, [&](const KDop* part) { return std::pair(part->low[axis], part); });
    const KDop* highest = parts.front();
    for (const KDop* next : parts) {
      if (next->low[axis] - highest->high[axis] > far_apart) {
        Vec3 between = (highest->bounds().center() + next->bounds().center()) / 2;
        between[axis] = (highest->high[axis] + next->low[axis]) / 2;
        if (waste_.is_solid(between)) return charge;
      }
      if (next->high[axis] > highest->high[axis]) highest = next;
    }
  }
  return 0;
}

}  // namespace hullcheck::split
