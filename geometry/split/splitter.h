// Covers a render mesh with a few convex pieces that leave its free space open.
//
// It folds the mesh along its planes of symmetry, cuts its connected parts along the prop's own planes into
// many nearly convex patches, joins the patches that cost least together, straightens their borders, and
// wraps each group in a box or a small hull.
#pragma once

#include "geometry/art.h"

namespace hullcheck {

struct SplitBudget {
  size_t most_pieces = 8;
  size_t most_corners = 32;
  bool only_boxes = false;
};

using Pieces = std::vector<std::vector<Vec3>>;  // Each as its corners. A piece may be thin, or flat.

struct Split {
  Pieces pieces;
  bool is_held_back = false;  // The cap on pieces prevented a better result.
};

// `part` is the art's mesh, or some of it.
Split split_into_pieces(const Art& art, const Mesh& part, const SplitBudget& budget);

}  // namespace hullcheck
