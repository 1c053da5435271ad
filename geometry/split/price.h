// What a piece costs in the end: its waste, and a charge for whatever would make an artist redo it.
// Prices are in shares of the prop's free space, as waste is.
#pragma once

#include "geometry/split/waste.h"

namespace hullcheck::split {

// What a further piece must save, to be worth an artist's attention.
constexpr double least_piece_worth = 0.0015;
constexpr double hull_charge = 2 * least_piece_worth;  // Three boxes are as easy to edit as one hull.

// What a box may take of the air at the art's bevelled edges, and still count as fitting.
double bevel_allowance(const Waste& waste, double box_cells);

// Across each mirror, a region and its image are either one piece or two. A form has a bit set for each
// mirror across which they are one.
using Form = unsigned;
using Quotes = std::array<double, 4>;  // For each form, the price of all its pieces.

struct Choice {
  Form form = 0;
  size_t pieces = 0;
  double price = 0;  // With the worth of those pieces.
};

class Pricing {
 public:
  Pricing(const Waste& waste, Mirrors mirrors, bool only_boxes)
      : waste_(waste), mirrors_(std::move(mirrors)), only_boxes_(only_boxes) {}

  Quotes quotes_for(const Envelope& region) const;
  std::vector<Choice> choices(const Quotes& quotes, double piece_worth) const;
  Choice cheapest(const Quotes& quotes, double piece_worth) const;

  // For joining parts that lie far apart through the prop's solid inside: a vase and a leg, say.
  double of_tunnelling(std::vector<const Envelope*> parts) const;

 private:
  double of(const Envelope& piece) const;

  const Waste& waste_;
  Mirrors mirrors_;
  bool only_boxes_;
};

}  // namespace hullcheck::split
