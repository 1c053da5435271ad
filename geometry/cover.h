// All of a body's collision, of any kinds of shape, as one object for distance and ray queries. It does not
// own its solids and meshes, which must outlive it.
#pragma once

#include "geometry/solid.h"
#include "geometry/surface_index.h"

namespace hullcheck {

// It refers to its solids and meshes, which must outlast it.
class Cover {
 public:
  struct Part {
    size_t id = 0;                 // Chosen by the caller.
    const Solid* solid = nullptr;  // Null for a triangle mesh that is not convex.
    const Mesh* surface = nullptr;
    Bounds bounds;
    bool is_hollow = false;  // True for any triangle mesh, convex or not.
    mutable std::shared_ptr<const SurfaceIndex> index;
  };

  void add(size_t id, const Solid& solid);
  void add_mesh(size_t id, const Mesh& mesh, const Solid* convex);

  const std::vector<Part>& parts() const { return parts_; }
  const Bounds& bounds() const { return bounds_; }
  Mesh surface() const;  // Of all the parts together.

  // The distance from the point to the collision, or 0 inside it. To save work, the search stops at the first
  // distance within `near`.
  double gap_to(const Vec3& point, double near = 0) const;
  bool is_inside_another(const Vec3& point, const Part& own) const;

  // An interval of a ray that is inside a part. A triangle mesh gives an interval of zero length for each
  // face that is hit. `crossings` lists those within `length` of `origin`.
  struct Crossing {
    Interval along;
    size_t id = 0;
  };
  std::vector<Crossing> crossings(const Vec3& origin, const Vec3& direction, double length) const;

  static const SurfaceIndex& index_of(const Part& part);

 private:
  std::vector<Part> parts_;
  Bounds bounds_;
};

}  // namespace hullcheck
