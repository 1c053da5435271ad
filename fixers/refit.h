// Replacing colliders by pieces that follow the art: the common part of splitting, rebuilding and generating.
#pragma once

#include "fixers/fixer.h"
#include "geometry/split/splitter.h"

namespace hullcheck {

// The art that needs collision, and the shapes that have already been chosen for parts of it.
struct Covering {
  const Art& model;
  Mesh rest;      // The part that the splitter gets.
  Pieces exempt;  // Ramps and slabs, which fill free space on purpose.
  Pieces steps;
  std::vector<Shape> balls;
  std::vector<Solid> awaited;         // Where neighbours will have collision. No piece grows into these.
  bool is_all_the_collision = false;  // The body will have no other collision.

  size_t shape_count() const { return exempt.size() + steps.size() + balls.size(); }
};

// Makes the pieces, trims them against the neighbours, and removes the colliders in `old`.
Proposal refit(const FixContext& context, size_t body, const std::vector<size_t>& old,
               const Covering& covering);

// The same for these triangles of `model`, using only the splitter: no ramps, slabs or spheres.
Proposal refit(const FixContext& context, size_t body, const std::vector<size_t>& old, const Art& model,
               const TriangleList& triangles);

// Replaces the old colliders by pieces that follow the art which they covered.
Proposal split_along_art(const FixContext& context, size_t index, const std::vector<size_t>& old);

// The art's triangles that none of the body's colliders covers. The colliders in `leaving` are ignored.
TriangleList uncovered_triangles(const Body& body, const std::vector<size_t>& leaving);

}  // namespace hullcheck
