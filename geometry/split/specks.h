// Knobs, bolts and crumbs, which get no piece of their own. Everything is in the grid's coordinates.
#pragma once

#include "geometry/art.h"
#include "geometry/polyhedron.h"

namespace hullcheck::split {

class Specks {
 public:
  explicit Specks(const Art& art);

  // Whether these faces, with their mirror images, may go without collision. `parts` are the bounds of all
  // the art's parts. Together, all that may go are a small share of the art.
  bool takes(const std::vector<Polygon>& faces, size_t copies, const std::vector<Bounds>& parts);

  Mesh removed_from(const Mesh& mesh);  // Less the connected parts that it takes.

 private:
  bool bears_a_load(const Bounds& own, const std::vector<Bounds>& parts) const;

  const FreeSpace& space_;
  double base_;  // The height that the prop stands on.
  double largest_;
  double area_left_;
};

}  // namespace hullcheck::split
