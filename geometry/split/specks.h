// Tiny parts, such as knobs and bolts, which get no collision piece. Everything is in grid coordinates.
#pragma once

#include "geometry/art.h"
#include "geometry/polyhedron.h"

namespace hullcheck::split {

class Specks {
 public:
  explicit Specks(const Art& art);

  // Whether these faces and their mirror images may go without collision. If so, their area is deducted from
  // an allowance, which is a small share of the art's surface. `parts` are the bounds of all the art's parts.
  bool takes(const std::vector<Polygon>& faces, size_t copies, const std::vector<Bounds>& parts);

  Mesh removed_from(const Mesh& mesh);  // The mesh without the connected parts that are specks.

 private:
  bool bears_a_load(const Bounds& own, const std::vector<Bounds>& parts) const;

  const FreeSpace& space_;
  double base_;  // The height that the prop stands on.
  double largest_;
  double area_left_;
};

}  // namespace hullcheck::split
