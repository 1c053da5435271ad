// A render mesh. Its frame, free space and surface index are costly, so each is built on first use. An Art
// must not be shared between threads.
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
  explicit Art(const Bounds& bounds) : bounds_(bounds) {}  // For a file that gives only the art's bounds.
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

  // Replaces the free space. The generator uses this, as it knows more than the mesh alone shows.
  void set_free_space(FreeSpace space) { free_space_ = std::move(space); }

 private:
  void copy_original() const;

  mutable std::shared_ptr<const Art> original_;  // Null once the original has been copied.
  Transform transform_ = Transform::Identity();
  mutable Mesh mesh_;
  mutable Bounds bounds_;
  mutable std::optional<Box> frame_;
  mutable std::optional<FreeSpace> free_space_;
  mutable std::optional<SurfaceIndex> surface_;
};

}  // namespace hullcheck
