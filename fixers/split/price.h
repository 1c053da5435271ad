// What a piece costs in the end: its waste, and a charge for whatever would make an artist redo it.
// Prices are in shares of the prop's free space, as waste is.
#pragma once

#include "fixers/split/waste.h"

namespace hullcheck::split {

// What a box may take of the air at the art's bevelled edges, and still count as fitting.
double bevel_allowance(const Waste& waste, double box_cells);

class Pricing {
 public:
  Pricing(const Art& art, const Waste& waste);

  // Charges for not being a box, for sprawling, and for being lopsided on a symmetrical prop.
  double of(const Envelope& piece) const;

  // For joining parts that lie far apart through the prop's solid inside: a vase and a leg, say.
  double of_tunnelling(std::vector<const Envelope*> parts) const;

 private:
  // A plane in which the art is its own mirror image.
  struct Mirror {
    int axis = 0;
    double place = 0;
    std::vector<std::pair<int, int>> twins;  // Directions, and their images up to sign.
  };

  bool is_lopsided(const Envelope& piece, const Mirror& mirror) const;

  const Waste& waste_;
  Vec3 size_;  // Of the grid.
  std::vector<Mirror> mirrors_;
};

}  // namespace hullcheck::split
