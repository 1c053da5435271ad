#include "geometry/art.h"

#include "geometry/prop_frame.h"

namespace hullcheck {

Art::Art(Mesh mesh) : mesh_(std::move(mesh)) {
  if (!all_finite(mesh_.points)) {
    std::erase_if(mesh_.triangles,
                  [&](const Triangle& triangle) { return !all_finite(mesh_.corners(triangle)); });
  }
  std::vector<bool> used(mesh_.points.size());
  for (const auto& [a, b, c] : mesh_.triangles) used[a] = used[b] = used[c] = true;
  if (std::find(used.begin(), used.end(), false) != used.end()) {
    mesh_ = submesh(mesh_, every_triangle(mesh_));
  }
  bounds_ = bounds_of(mesh_.points);
}

void Art::copy_original() const {
  mesh_ = transformed(original_->mesh(), transform_);
  bounds_ = original_->empty() ? transformed(original_->bounds(), transform_) : bounds_of(mesh_.points);
  original_.reset();
}

const Box& Art::frame() const {
  if (!frame_) frame_ = prop_frame(mesh());
  return *frame_;
}

const FreeSpace& Art::free_space() const {
  if (!free_space_) free_space_ = find_free_space(mesh(), frame());
  return *free_space_;
}

const SurfaceIndex& Art::surface() const {
  if (!surface_) surface_.emplace(mesh());
  return *surface_;
}

}  // namespace hullcheck
