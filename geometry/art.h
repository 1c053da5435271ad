// A render mesh in world space, with the costly things that are asked of it built on first use.
#pragma once

#include <memory>
#include <optional>

#include "geometry/free_space.h"
#include "geometry/surface_index.h"

namespace hullcheck {

// Not for sharing between threads.
class Art {
 public:
  Art() = default;
  explicit Art(const Bounds& bounds) : bounds_(bounds) {}  // Where a file gives no more than that.
  explicit Art(Mesh mesh);  // Drops triangles that are not finite, and points that no triangle uses.

  bool empty() const { return mesh_.triangles.empty(); }
  const Mesh& mesh() const { return mesh_; }
  const Bounds& bounds() const { return bounds_; }

  // These need a mesh that is not empty.
  const Box& frame() const;
  const FreeSpace& free_space() const;
  const SurfaceIndex& surface() const;

 private:
  Mesh mesh_;
  Bounds bounds_;
  mutable std::optional<Box> frame_;
  mutable std::optional<FreeSpace> free_space_;
  mutable std::optional<SurfaceIndex> surface_;
};

}  // namespace hullcheck
