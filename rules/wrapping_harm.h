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

// Whether the surface is the bottom of a bin, a jar or a drawer.
bool is_inside_a_container(const Art& art, const BuriedSurface& surface);

}  // namespace hullcheck
