// Replacing colliders by pieces that follow the art: the common part of splitting and rebuilding.
#pragma once

#include "fixers/fixer.h"

namespace hullcheck {

// Covers `triangles` of `model` with new pieces, trims them against the neighbours, and takes `old` away.
Proposal refit(const FixContext& context, size_t body, const std::vector<size_t>& old, const Art& model,
               const TriangleList& triangles);

// The art's triangles that none of the body's colliders covers, `leaving` out some of those.
TriangleList uncovered_triangles(const Body& body, const std::vector<size_t>& leaving);

}  // namespace hullcheck
