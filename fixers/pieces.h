// New convex pieces: making them thick enough, and turning them into changes.
#pragma once

#include "fixers/fixer.h"

namespace hullcheck {

// A box where the solid is one, else a hull.
Shape shape_of(const Solid& solid);

// What a growing piece must keep out of.
struct Surroundings {
  double base = -infinity;  // The height that the prop stands on.
  Solids neighbours;
};
Surroundings surroundings_of(const FixContext& context, size_t body);

// The fixers' thickness for plates or rods, raised if a studio has raised the rule's limit.
double plate_target(const FixContext& context);
double rod_target(const FixContext& context);

// Extrudes the points' outline along `direction` to cover `wanted`, and then further until it is `thickness`
// thick. A level piece grows downwards, so that its top stays put. An upright piece grows both ways. Growth
// stops at the base and at neighbours. The points may be coplanar.
std::vector<Vec3> drawn_out(std::span<const Vec3> points, const Vec3& direction, const Interval& wanted,
                            double thickness, const Surroundings& surroundings);

// The hull of the points, with at most `settings.max_vertices` vertices.
std::optional<Solid> capped_hull(std::span<const Vec3> points, const FixSettings& settings);

// Changes that put the pieces in the place of `old`, which may be empty. Each piece gets a node of its own.
// Other colliders of the body that the pieces would swallow are removed too.
Changes replace_with(const FixContext& context, size_t body, const std::vector<size_t>& old,
                     const std::vector<Solid>& pieces);

// Removes the body's colliders that have no change yet and would lie inside the others and `pieces`.
void remove_swallowed(const FixContext& context, size_t body, const std::vector<Solid>& pieces,
                      Changes& changes);

}  // namespace hullcheck
