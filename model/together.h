// Which bodies would really meet in a game.
#pragma once

#include "model/world.h"

namespace hullcheck {

// In a mesh file, art that runs deeper than this into other art is a kit stacked there, not a scene.
constexpr double default_kit_depth = 0.03;  // m

// Whether two bodies meet: they are solid, their layers allow it, and they are not levels of detail of one
// prop. Where their art runs over `kit_depth` into each other, they must also be neither a kit nor scenery.
bool placed_together(const Body& a, const Body& b, double kit_depth);

// The bodies placed together with this one whose collision reaches into `region`.
std::vector<size_t> neighbours_of(const World& world, size_t body, const Bounds& region, double kit_depth);

}  // namespace hullcheck
