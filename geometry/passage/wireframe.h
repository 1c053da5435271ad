// A prop reduced to its edges, which are enough to give the width and height of any slice.
#pragma once

#include "geometry/mesh.h"

namespace hullcheck {

// The bounding rectangle of a slice, as seen along X.
struct Section {
  Interval height;  // Y
  Interval across;  // Z

  bool empty() const { return height.empty(); }
  void extend(const Vec3& point) {
    height.extend(point.y());
    across.extend(point.z());
  }
  void extend(const Section& other) {
    height = {std::min(height.low, other.height.low), std::max(height.high, other.height.high)};
    across = {std::min(across.low, other.across.low), std::max(across.high, other.across.high)};
  }
};

struct Wireframe {
  std::vector<Vec3> points;
  std::vector<std::pair<uint32_t, uint32_t>> edges;
};

// Where the mesh has more than `most_edges`, points that lie close together are merged into the one that is
// furthest from the origin.
Wireframe wireframe_of(const Mesh& mesh, size_t most_edges);

Wireframe turned(Wireframe wireframe, const Mat3& turn);

// The section of the part whose X lies in `slab`.
Section section_of(const Wireframe& wireframe, const Interval& slab);

// The sections of `count` adjacent slabs, starting at X = `start`. The slabs must cover all the points.
std::vector<Section> sections_of(const Wireframe& wireframe, double start, double thickness, size_t count);

}  // namespace hullcheck
