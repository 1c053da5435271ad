#include "geometry/passage/route.h"

namespace hullcheck {
namespace {

struct LegSlice {
  Section slice;  // Covers all of the prop that is in the wall at any time during the leg.
  double lowest = 0;
};

std::vector<LegSlice> slices_on(const PropRoute& route, const Wireframe& prop, const Aperture& aperture) {
  const double half = aperture.through.length() / 2;
  std::vector<LegSlice> slices;
  slices.reserve(route.legs.size());
  Wireframe held;
  for (size_t i = 0; i < route.legs.size(); ++i) {
    const Leg& leg = route.legs[i];
    if (i == 0 || leg.turn != route.legs[i - 1].turn) held = turned(prop, leg.turn);
    const Interval slab{-std::max(leg.from, leg.to) - half, -std::min(leg.from, leg.to) + half};
    slices.push_back({section_of(held, slab), extent_along(held.points, up).low});
  }
  return slices;
}

// The heights of the prop's origin that keep it off the floor, the sill and the lintel.
Interval heights_allowed(const Section& slice, double lowest, const Aperture& aperture) {
  return {std::max(aperture.height.low - slice.height.low, aperture.floor - lowest),
          aperture.height.high - slice.height.high};
}

// The value in `allowed` that is nearest to `wanted`, leaving a margin at both ends.
double kept_clear(double wanted, const Interval& allowed) {
  constexpr double ample = 0.1;  // m
  if (allowed.empty()) return allowed.middle();
  const double margin = std::min(0.4 * allowed.length(), ample);
  return std::clamp(wanted, allowed.low + margin, allowed.high - margin);
}

}  // namespace

double width_needed(const Section& slice, double lowest, const Aperture& aperture) {
  if (slice.empty()) return 0;
  const Interval heights = heights_allowed(slice, lowest, aperture);
  return heights.low <= heights.high + fit_tolerance ? slice.across.length() : infinity;
}

double width_needed(const Wireframe& prop, const PropRoute& route, const Aperture& aperture) {
  double widest = route.legs.empty() ? infinity : 0;
  for (const auto& [slice, lowest] : slices_on(route, prop, aperture))
    widest = std::max(widest, width_needed(slice, lowest, aperture));
  return widest;
}

std::vector<Transform> poses_on(const PropRoute& route, const Wireframe& prop, const Aperture& aperture) {
  const std::vector<LegSlice> slices = slices_on(route, prop, aperture);
  Vec3 place(0, aperture.floor, aperture.across.middle());
  const auto make_room_for = [&](const LegSlice& leg) {
    if (leg.slice.empty()) return;
    const Interval heights = heights_allowed(leg.slice, leg.lowest, aperture);
    place.y() = heights.empty() ? heights.low : kept_clear(place.y(), heights);
    place.z() = kept_clear(place.z(), {aperture.across.low - leg.slice.across.low,
                                       aperture.across.high - leg.slice.across.high});
  };
  // Line the prop up before it reaches the wall.
  const auto first = std::ranges::find_if(slices, [](const LegSlice& leg) { return !leg.slice.empty(); });
  if (first != slices.end()) make_room_for(*first);

  std::vector<Transform> poses;
  for (size_t i = 0; i < route.legs.size(); ++i) {
    make_room_for(slices[i]);
    for (const double advance : {route.legs[i].from, route.legs[i].to}) {
      place.x() = aperture.through.middle() + advance;
      poses.emplace_back(Eigen::Translation3d(place) * route.legs[i].turn);
    }
  }
  return poses;
}

}  // namespace hullcheck
