// The price of a piece: its waste, plus a charge for anything that would make an artist redo it. Like waste,
// prices are in shares of the prop's free space.
#pragma once

#include "geometry/split/blocked_space.h"

namespace hullcheck::split {

// The waste that an extra piece must save to be worth an artist's attention.
constexpr double least_piece_worth = 0.0015;
constexpr double hull_charge = 2 * least_piece_worth;  // Three boxes are as easy to edit as one hull.

// The extra waste that a box is allowed for the air that it fills at the art's bevelled edges.
double bevel_allowance(const BlockedSpace& waste, double box_cells);

// At each mirror plane, a region and its mirror image become either one piece or two. A Form has a bit set
// for each mirror at which they are joined into one piece.
using Form = unsigned;
using Quotes = std::array<double, 4>;  // For each form, the price of all its pieces.

struct Choice {
  Form form = 0;
  size_t pieces = 0;
  double price = 0;  // Includes the charge for each piece.
};

class Pricing {
 public:
  Pricing(const BlockedSpace& waste, Mirrors mirrors, bool only_boxes)
      : waste_(waste), mirrors_(std::move(mirrors)), only_boxes_(only_boxes) {}

  Quotes quotes_for(const KDop& region) const;
  std::vector<Choice> choices(const Quotes& quotes, double piece_worth) const;
  Choice cheapest(const Quotes& quotes, double piece_worth) const;

  // A charge for joining distant parts through the prop's solid interior, such as a vase and a leg.
  double of_tunnelling(std::vector<const KDop*> parts) const;

 private:
  double of(const KDop& piece) const;

  const BlockedSpace& waste_;
  Mirrors mirrors_;
  bool only_boxes_;
};

}  // namespace hullcheck::split
