// A prop's own axes, found from its shape, so that nothing depends on how it is turned in the file.
#pragma once

#include <vector>

#include "geometry/box.h"
#include "geometry/mesh.h"

namespace hullcheck {

struct Facing {
  Vec3 direction;  // Opposite directions count as one.
  double area = 0;
};

// The directions that most of the surface faces, greatest area first.
std::vector<Facing> main_facings(const Mesh& mesh, size_t most);

// The mesh's bounding box along its own axes, longest side first.
Box prop_frame(const Mesh& mesh);

// The second moments of a surface, accumulated one triangle at a time.
class Moments {
 public:
  void add(const Corners& triangle);
  Mat3 axes() const;  // The principal axes, the longest first.

 private:
  std::optional<Vec3> origin_;  // Near the surface, to keep the sums precise.
  double area_ = 0;
  Vec3 first_ = Vec3::Zero();
  Mat3 second_ = Mat3::Zero();
};

}  // namespace hullcheck
