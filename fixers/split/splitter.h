// Covers a render mesh with a few convex pieces that leave its free space open.
//
// It starts from the mesh's connected parts, cuts them along the prop's own planes into many nearly convex
// patches, joins the patches that cost least together, straightens their borders, and wraps each group in a
// box or a small hull.
#pragma once

#include "fixers/fixer.h"

namespace hullcheck {

// Each piece as its corners, in world space. A piece may be thin, or flat.
std::vector<std::vector<Vec3>> split_into_pieces(const Art& art, const TriangleList& triangles,
                                                 const FixSettings& settings);

}  // namespace hullcheck
