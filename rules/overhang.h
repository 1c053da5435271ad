// How far a convex collider stands out from the art that it is for.
#pragma once

#include "rules/rule.h"

namespace hullcheck {

struct Overhang {
  Box box;                // The collider's own, or one along the prop's axes.
  std::vector<Vec3> art;  // The corners of the art that is in it, up to the height of a character's reach.
  bool is_cut_short = false;  // It is taller than that.
  double top = 0;             // Of the art in it.
  bool is_left_over = false;  // It holds no art, or none that the other colliders do not.

  // The side that stands out most, if any does by enough to matter.
  std::optional<Vec3> side;
  double gap = 0;
  Interval own;         // Of the collider, along that side's direction.
  double art_size = 0;  // Along that side's direction.
};

Overhang overhang_of(const Body& body, const Cover& cover, const Cover::Part& part,
                     const RuleSettings& settings);

constexpr Limit least_overhang{"oversized-collider.gap", 0.12, "m",
                               "How far collision must stand out from its mesh"};
constexpr Limit overhang_share{
    "oversized-collider.share", 0.45, "share",
    "The same, as a share of the mesh's size that way; a third of this from 50 cm on"};

}  // namespace hullcheck
