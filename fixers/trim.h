// Taking a little off the faces where two bodies' collision overlaps. The art never moves.
#pragma once

#include "fixers/fixer.h"

namespace hullcheck {

// One side of a contact: solids that may be cut, and the art that they stand for.
struct TrimSide {
  const Art& art;
  std::vector<Solid> solids;
  std::vector<bool> trimmed = std::vector<bool>(solids.size());
};

// Cuts the two sides clear of each other, first where collision sticks out of its art. What overlap is left,
// up to `into_art` metres, comes off `b`. Returns the deepest overlap that it had to leave.
double trim_apart(TrimSide& a, TrimSide& b, double into_art, const FixContext& context);

TrimSide trim_side(const Body& body);
void add_trim_edits(const Asset& asset, size_t body, const TrimSide& side, Edits& edits);

}  // namespace hullcheck
