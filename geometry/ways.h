// Finds where a character can go: through openings, up stairs and across floors. Only the art is used, never
// the collision.
#pragma once

#include "geometry/art.h"

namespace hullcheck {

// A character's size and climbing limits. The defaults are the least that most games' characters need and can
// do.
struct Character {
  double radius = 0.3;  // m
  double height = 1.7;  // m
  double step = 0.35;   // m; the highest lip that it steps up
  double slope = 45;    // Degrees.

  bool operator==(const Character&) const = default;
};

// An opening between two jambs and under a lintel, with floor and room on both sides.
struct Doorway {
  Vec3 sill;   // The point on the floor in the middle of the doorway.
  Vec3 along;  // The way through; level, and of unit length.
  double width = 0;
  double height = 0;
  double depth = 0;

  Vec3 across() const { return along.cross(up); }
};
std::vector<Doorway> find_doorways(const Art& art, const Character& character);

// A straight flight of three steps or more.
struct Flight {
  Vec3 foot;   // On the ground, under the middle of the first step's edge.
  Vec3 along;  // Towards the top; level, and of unit length.
  double width = 0;
  std::vector<Vec3> edges;  // The middle of each step's edge, from the bottom up.

  double going() const {
    return along.dot(edges.back() - edges.front()) / static_cast<double>(edges.size() - 1);
  }
  double height() const { return edges.back().y() - foot.y(); }
};
std::vector<Flight> find_flights(const Art& art, const Character& character);

// Straight lines across the art's largest floor, each with room for the character all the way.
std::vector<std::pair<Vec3, Vec3>> find_crossings(const Art& art, const Character& character);

// The prop's two horizontal axes, or the file's X and Z if the prop is tilted.
std::array<Vec3, 2> level_axes(const Art& art);

}  // namespace hullcheck
