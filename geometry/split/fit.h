// How well collision follows its art.
#pragma once

#include <string>

#include "geometry/art.h"
#include "geometry/overlap.h"

namespace hullcheck {

constexpr double visible_hover = 0.02;  // m; from here, a gap shows under what is set on a surface

// What a split would leave if it were not held back by the cap on its pieces.
struct UncappedFit {
  size_t pieces = 0;
  double blocked = 0;
  double buried = 0;
};

std::string advice_on_cap(const UncappedFit& more);

struct Fit {
  double blocked = 0;      // The share of the free space within the art's bounds that is inside collision.
  double covered = 0;      // The share of the art's surface that is inside collision or within 1 cm of it.
  double largest_gap = 0;  // How far the collision's outside stands from the art at most, in metres.
  double buried = 0;       // The share of the art's resting surface over which things would visibly hover.
  std::optional<UncappedFit> uncapped;
};

// The `exempt` solids are meant to fill free space, as a ramp over stairs is. They count only as cover.
Fit measure_fit(const Art& art, const Solids& solids, const Solids& exempt = {});

bool any_contains(const Solids& solids, const Vec3& point, double slack);

// The cells of the art's free space that lie within its bounds.
BitGrid free_within_bounds(const Art& art);

// Points spread over the level faces that things can be set on, each raised by `height`.
std::vector<Vec3> resting_points(const Art& art, double height);

}  // namespace hullcheck
