// Finds the unobstructed rectangles in a hole, from the art or the collision around it.
#pragma once

#include "geometry/passage/holes.h"
#include "geometry/polyhedron.h"

namespace hullcheck {

// A rectangular opening in an infinite wall. It is in a Hole's local space, where X leads through the wall.
struct Aperture {
  Interval through;  // X
  Interval height;   // Y
  Interval across;   // Z
  double floor = 0;  // No part of a prop may go below this height, on either side.

  double area() const { return height.length() * across.length(); }
};

// The art or collision around a hole, clipped to the region near the hole.
class Surround {
 public:
  explicit Surround(Hole hole);

  // The caller chooses `id`, and `intruders_in` returns it.
  void add(size_t id, const Mesh& mesh);
  void add(size_t id, const Solid& solid);

  // The apertures, largest first. An arch has several, some wider and some taller. A sealed hole has none.
  std::vector<Aperture> apertures() const;

  // The ids of the shapes that block much of this aperture, the worst first.
  std::vector<size_t> intruders_in(const Aperture& aperture) const;

  static Bounds region_round(const Hole& hole);  // In the hole's space. Nothing outside it is kept.

 private:
  struct Face {
    size_t id = 0;
    Polygon polygon;
    Bounds bounds;
  };

  void keep(size_t id, Polygon polygon);
  std::vector<double> row_edges() const;
  Interval clear_in_row(const Interval& row) const;
  Interval depth_round(const Aperture& aperture) const;

  Hole hole_;
  Bounds region_;
  std::vector<Face> faces_;
};

}  // namespace hullcheck
