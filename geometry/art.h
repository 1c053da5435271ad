// A render mesh, with the costly things that are asked of it built on first use.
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

  // A placed copy, which costs nothing until its mesh or bounds are asked for.
  Art(std::shared_ptr<const Art> original, Transform transform)
      : original_(std::move(original)), transform_(std::move(transform)) {}

  bool empty() const { return original_ ? original_->empty() : mesh_.triangles.empty(); }
  const Mesh& mesh() const {
    if (original_) copy_original();
    return mesh_;
  }
  const Bounds& bounds() const {
    if (original_) copy_original();
    return bounds_;
  }

  // These need a mesh that is not empty.
  const Box& frame() const;
  const FreeSpace& free_space() const;
  const SurfaceIndex& surface() const;

  // For new collision, which has more to go by than the mesh.
  void set_free_space(FreeSpace space) { free_space_ = std::move(space); }

 private:
  void copy_original() const;

  mutable std::shared_ptr<const Art> original_;  // Until it has been copied.
  Transform transform_ = Transform::Identity();
  mutable Mesh mesh_;
  mutable Bounds bounds_;
  mutable std::optional<Box> frame_;
  mutable std::optional<FreeSpace> free_space_;
  mutable std::optional<SurfaceIndex> surface_;
};

}  // namespace hullcheck
