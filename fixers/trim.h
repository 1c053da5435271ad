// Taking a little off the faces where two bodies' collision overlaps. The art never moves.
#pragma once

#include "fixers/fixer.h"

namespace hullcheck {

constexpr const char* art_overlaps =
    "the render meshes overlap too, and hullcheck never moves art; move the prop clear";

// One side of a contact: solids that may be cut, and the art that they cover.
struct TrimSide {
  const Art& art;
  std::vector<Solid> solids;
  std::vector<bool> trimmed = std::vector<bool>(solids.size());
};

// Cuts the two sides clear of each other, first where collision sticks out of its art. Any remaining overlap
// comes off `b`, which is cut at most `into_art` metres into its art. Returns the deepest overlap that is
// left.
double trim_apart(TrimSide& a, TrimSide& b, double into_art, const FixContext& context);

TrimSide trim_side(const Body& body);
void add_trim_changes(const World& world, size_t body, const TrimSide& side, Changes& changes);

}  // namespace hullcheck
