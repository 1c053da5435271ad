// How well collision follows its art.
#pragma once

#include <string>

#include "geometry/art.h"
#include "geometry/overlap.h"

namespace hullcheck {

constexpr double visible_hover = 0.02;  // m; a gap this large is visible under an object on a surface

// The fit that a split would reach with a higher cap on its pieces.
struct UncappedFit {
  size_t pieces = 0;
  double blocked = 0;
  double buried = 0;
};

std::string advice_on_cap(const UncappedFit& more);

struct Fit {
  double blocked = 0;      // The share of the free space within the art's bounds that is inside collision.
  double covered = 0;      // The share of the art's surface that is inside collision or within 1 cm of it.
  double largest_gap = 0;  // The largest distance from the collision's outer surface to the art, in metres.
  double buried = 0;       // The share of the art's resting surface over which things would visibly hover.
  std::optional<UncappedFit> uncapped;
};

// The `exempt` solids are meant to fill free space, as a ramp over stairs is. They count only towards
// `covered`.
Fit measure_fit(const Art& art, const Solids& solids, const Solids& exempt = {});

bool any_contains(const Solids& solids, const Vec3& point, double slack);

// The cells of the art's free space that lie within its bounds.
BitGrid free_within_bounds(const Art& art);

// Points spread over the level faces that things can be set on, each raised by `height`.
std::vector<Vec3> resting_points(const Art& art, double height);

}  // namespace hullcheck
