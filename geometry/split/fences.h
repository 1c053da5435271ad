// Fences and railings, which get one slab each, whatever their gaps.
#pragma once

#include "geometry/clipping.h"

namespace hullcheck {

struct Fences {
  std::vector<std::vector<Vec3>> slabs;  // Each as its corners.
  Mesh rest;                             // The art outside the slabs, such as a thick pillar.
};

// The mesh may be one fence, or two along the sides of its bounds, as at a corner or beside stairs. `axes`
// are the prop's two horizontal axes.
Fences find_fences(const Mesh& mesh, const std::array<Vec3, 2>& axes);

}  // namespace hullcheck
