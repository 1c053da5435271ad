// Ray and distance queries on a mesh, through CGAL's AABB tree.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "geometry/mesh.h"

namespace hullcheck {

struct SurfaceHit {
  double distance = 0;
  Vec3 point = Vec3::Zero();
  Vec3 normal = Vec3::Zero();
};

class SurfaceIndex {
 public:
  explicit SurfaceIndex(const Mesh& mesh);
  SurfaceIndex(const SurfaceIndex&) = delete;
  SurfaceIndex& operator=(const SurfaceIndex&) = delete;
  ~SurfaceIndex();

  // Every crossing within `length` of `origin` along the unit vector `direction`, nearest first.
  std::vector<SurfaceHit> hits(const Vec3& origin, const Vec3& direction, double length) const;

  std::optional<SurfaceHit> nearest(const Vec3& point) const;

  // The triangles that the edges of the given one touch or cross.
  std::vector<Corners> crossing(const Corners& triangle) const;

  // Whether the point is inside the mesh. Six rays vote, so open and overlapping parts work too.
  bool encloses(const Vec3& point) const;

 private:
  struct Tree;
  std::unique_ptr<Tree> tree_;
};

}  // namespace hullcheck
