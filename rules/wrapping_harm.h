// Finds the harm done when one solid wraps a whole prop. Wrapping matters where it buries a seat or seals a
// passage, but not round a fence, a window, a figure or a plant. Only geometry decides, never names.
#pragma once

#include "geometry/burial.h"

namespace hullcheck {

// A surface that things are set on, and that the solid buries: a seat, a mattress, a shelf, a tread.
std::optional<BuriedSurface> buried_seat(const Art& art, const Solid& solid, double least_area);

// A passage that the solid seals: through the prop for a person, or under a table.
std::optional<Way> sealed_way(const Art& art, const Solid& solid);

// The underside of a table that is too low or too narrow to have such a passage.
std::optional<BuriedSurface> buried_underside(const Art& art, const Solid& solid);

// The area of the prop's oriented bounding box, seen along one of its axes.
double side_area(const Box& frame, const Vec3& facing);

// Whether the surface is one that a game seldom uses: the bottom of a bin, a jar or a drawer, or a lone shelf
// under a top, as in a counter or an oven.
bool is_tucked_away(const Art& art, const BuriedSurface& surface);

// A tall window's frame is as large as a door's, but has a rail along the bottom, with no floor beside it.
// `middle` is a point in the opening, and `along` is the way through it.
bool is_a_window_frame(const Art& art, const Vec3& middle, const Vec3& along, const Vec3& top);

}  // namespace hullcheck
