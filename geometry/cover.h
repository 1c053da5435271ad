// A body's collision as one thing to measure against, whatever kinds of shape make it up.
#pragma once

#include "geometry/solid.h"
#include "geometry/surface_index.h"

namespace hullcheck {

// It refers to its solids and meshes, which must outlast it.
class Cover {
 public:
  struct Part {
    size_t id = 0;                 // The caller's own number for it.
    const Solid* solid = nullptr;  // Null for a triangle mesh that is not convex.
    const Mesh* surface = nullptr;
    Bounds bounds;
    bool is_hollow = false;  // A triangle mesh is, convex or not.
    mutable std::shared_ptr<const SurfaceIndex> index;
  };

  void add(size_t id, const Solid& solid);
  void add_mesh(size_t id, const Mesh& mesh, const Solid* convex);

  const std::vector<Part>& parts() const { return parts_; }
  const Bounds& bounds() const { return bounds_; }
  Mesh surface() const;  // Of all the parts together.

  // How far the point is outside it. Distances under `near` may stand in for 0, which spares some work.
  double gap_to(const Vec3& point, double near = 0) const;
  bool is_inside_another(const Vec3& point, const Part& own) const;

  // The stretches of the line that it fills, within `length` of `origin`. A face of a mesh fills none, but is
  // listed.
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
