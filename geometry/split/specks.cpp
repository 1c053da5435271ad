#include "geometry/split/specks.h"

#include "geometry/clipping.h"
#include "geometry/islands.h"
#include "geometry/split/cut.h"

namespace hullcheck::split {
namespace {

// Of the art's surface. Leaving this little uncovered has no effect on play.
constexpr double most_bare = 0.01;
constexpr double largest_share = 0.15;  // Of the prop's length, so that a small prop keeps its parts

}  // namespace

Specks::Specks(const Art& art)
    : space_(art.free_space()),
      base_(art.bounds().min().y()),
      largest_(std::min(2 * ball_radius, largest_share * art.frame().size.x()) / space_.cell_size),
      area_left_(most_bare * surface_area(art.mesh()) / std::pow(space_.cell_size, 2)) {}

// Whether the part is a foot, which stands on the ground, or a short leg, which has parts above and below it.
bool Specks::bears_a_load(const Bounds& own, const std::vector<Bounds>& parts) const {
  const Vec3 upward = (space_.to_grid.linear() * up).normalized();
  const Vec3 beyond = upward * (own.sizes().dot(upward.cwiseAbs()) / 2 + 1);
  const auto holds_a_part = [&](const Vec3& point) {
    return std::ranges::any_of(
        parts, [&](const Bounds& part) { return part.contains(point) && !part.contains(own.center()); });
  };
  return transformed(own, space_.to_world).min().y() < base_ + space_.cell_size ||
         (holds_a_part(own.center() + beyond) && holds_a_part(own.center() - beyond));
}

bool Specks::takes(const std::vector<Polygon>& faces, size_t copies, const std::vector<Bounds>& parts) {
  Bounds bounds;
  double area = 0;
  for (const Polygon& face : faces) {
    bounds.extend(bounds_of(face));
    area += static_cast<double>(copies) * polygon_area(face).norm();
  }
  if (bounds.sizes().maxCoeff() > largest_ || area > area_left_ || bears_a_load(bounds, parts)) return false;
  area_left_ -= area;
  return true;
}

Mesh Specks::removed_from(const Mesh& mesh) {
  // Remove all the specks or none, so that identical parts are treated alike.
  Specks trial = *this;
  trial.area_left_ = infinity;
  TriangleList kept;
  const std::vector<TriangleList> parts = connected_parts(mesh);
  std::vector<Bounds> bounds;
  bounds.reserve(parts.size());
  for (const TriangleList& part : parts) bounds.push_back(bounds_of(submesh(mesh, part).points));
  for (const TriangleList& part : parts) {
    if (!trial.takes(polygons_of(submesh(mesh, part)), 1, bounds))
      kept.insert(kept.end(), part.begin(), part.end());
  }
  std::sort(kept.begin(), kept.end());
  Mesh rest = submesh(mesh, kept);
  const double taken = surface_area(mesh) - surface_area(rest);
  if (taken > area_left_ || kept.empty()) return mesh;
  area_left_ -= taken;
  return rest;
}

}  // namespace hullcheck::split
