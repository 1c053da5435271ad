// Which bodies of a file would really meet in a game.
#pragma once

#include <utility>
#include <vector>

#include "importers/asset.h"

namespace hullcheck {

// Art that runs deeper than this into other art is a kit stacked in one file, not a scene.
constexpr double default_kit_depth = 0.03;  // m

// Whether two bodies are placed together: solid, in one scene, not levels of detail of one prop,
// and with render meshes that run less than `kit_depth` into each other.
bool placed_together(const Body& a, const Body& b, double kit_depth);

// The bodies placed together with this one whose collision reaches into `region`.
std::vector<size_t> neighbours_of(const Asset& asset, size_t body, const Bounds& region, double kit_depth);

// The pairs of bodies (i < j) whose collision's bounds come within `reach` of each other.
std::vector<std::pair<size_t, size_t>> nearby_bodies(const Asset& asset, double reach = 0);

}  // namespace hullcheck
