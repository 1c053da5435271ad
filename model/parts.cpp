#include "model/parts.h"

#include "geometry/solid.h"

namespace hullcheck {

bool is_a_detail(const Mesh& child, const Bounds& parent) {
  constexpr double longest = 0.35;       // m; a long handle
  constexpr double largest_share = 0.3;  // Of the parent's length. A drawer is longer than this at any scale.
  constexpr double fixed_within = 0.05;  // m
  const Bounds bounds = bounds_of(child.points);
  if (bounds.isEmpty() || !padded(parent, fixed_within).intersects(bounds)) return false;
  const bool is_a_decal =
      padded(parent, fixed_within).contains(bounds) && spread_of(child.points) != Spread::solid;
  return is_a_decal ||
         bounds.sizes().maxCoeff() <= std::min(longest, largest_share * parent.sizes().maxCoeff());
}

}  // namespace hullcheck
