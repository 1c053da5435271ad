// How far a convex collider stands out from the art that it covers.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

struct Overhang {
  Box box;                    // The collider's box, or a box round it along the prop's axes.
  std::vector<Vec3> art;      // The art's vertices inside the collider, up to a character's reach.
  bool is_cut_short = false;  // `art` stops at that reach, and the collider is taller.
  double top = 0;             // The height of the highest art inside the collider.
  bool is_left_over = false;  // It covers no art that the other colliders do not cover.

  // The side that stands out most, if any does by enough to matter.
  std::optional<Vec3> side;
  double gap = 0;
  Interval own;         // The collider's extent along `side`.
  double art_size = 0;  // The art's size along `side`.
};

Overhang overhang_of(const Body& body, const Cover& cover, const Cover::Part& part,
                     const RuleSettings& settings);

constexpr Limit least_overhang{"oversized-collider.gap", 0.12, "m",
                               "Collision must stick out at least this far from its mesh to be reported"};
constexpr Limit overhang_share{"oversized-collider.share", 0.45, "share",
                               "The gap must also be at least this share of the mesh's size in that "
                               "direction, or a third of this share if the gap is 50 cm or more"};

}  // namespace hullcheck
