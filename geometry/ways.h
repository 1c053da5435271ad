// Where the art lets a character go: through openings, up stairs and across floors. Collision has no say in
// it.
#pragma once

#include "geometry/art.h"

namespace hullcheck {

// The least that most games' characters need, and can do.
struct Character {
  double radius = 0.3;  // m
  double height = 1.7;  // m
  double step = 0.35;   // m; the highest lip that it steps up
  double slope = 45;    // Degrees.

  bool operator==(const Character&) const = default;
};

// An opening between two jambs and under a lintel, with floor and room on both sides.
struct Doorway {
  Vec3 sill;   // On the floor, in its middle.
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

// Straight lines over its largest floor, each with room for the character all the way.
std::vector<std::pair<Vec3, Vec3>> find_crossings(const Art& art, const Character& character);

// The two of the prop's own axes that are level, or the file's if it is tipped over.
std::array<Vec3, 2> level_axes(const Art& art);

}  // namespace hullcheck
