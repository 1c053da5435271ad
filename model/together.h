// Which bodies would really meet in a game.
#pragma once

#include "model/world.h"

namespace hullcheck {

// In a mesh file, meshes that penetrate each other deeper than this are taken for a stacked kit, not a scene.
constexpr double default_kit_depth = 0.03;  // m

// Whether two bodies can collide in a game: both are solid, their layers allow it, and they are not LODs of
// one prop. Kit pieces and scenery do not count if their art penetrates by more than `kit_depth`.
bool placed_together(const Body& a, const Body& b, double kit_depth);

// Whether the body is one of a large kit that is stacked in one place in a mesh file: its art runs into that
// of many other meshes. Two such bodies are taken never to meet, which saves comparing every pair.
bool is_in_a_stack(const World& world, size_t body, double kit_depth);

// The bodies that are placed together with `body`, and whose collision reaches into `region`.
std::vector<size_t> neighbours_of(const World& world, size_t body, const Bounds& region, double kit_depth);

}  // namespace hullcheck
