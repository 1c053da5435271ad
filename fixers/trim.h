// Taking a little off the faces where two bodies' collision overlaps. The art never moves.
#pragma once

#include "fixers/fixer.h"

namespace hullcheck {

constexpr const char* art_overlaps = "the art itself overlaps, and is never moved; move the prop clear";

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
void add_trim_changes(const World& world, size_t body, const TrimSide& side, Changes& changes);

}  // namespace hullcheck
