#include "geometry/box.h"

namespace hullcheck {

Mat3 axes_from(const Vec3& first, const Vec3& second) {
  Mat3 axes;
  axes.col(0) = first.normalized();
  const Vec3 across = second - axes.col(0) * axes.col(0).dot(second);
  axes.col(1) = across.norm() > 1e-9 ? across.normalized() : axes.col(0).unitOrthogonal();
  axes.col(2) = axes.col(0).cross(axes.col(1));
  return axes;
}

Mat3 flat_axes(std::span<const Vec3> points) {
  const Vec3& start = points.front();
  const Vec3 along =
      *std::ranges::max_element(points, {}, [&](const Vec3& p) { return (p - start).squaredNorm(); }) - start;
  if (along.norm() < 1e-9) return Mat3::Identity();
  const Vec3 aside = *std::ranges::max_element(points, {}, [&](const Vec3& p) {
    return along.cross(p - start).squaredNorm();
  }) - start;
  const Mat3 axes = axes_from(along, aside);
  return axes_from(axes.col(2), axes.col(1));
}

Box box_around(std::span<const Vec3> points, const Mat3& axes) {
  if (points.empty()) return {.axes = axes};
  const Mat3 to_box = axes.transpose();
  Bounds local;
  for (const Vec3& point : points) local.extend(Vec3(to_box * point));
  return {axes * local.center(), axes, local.sizes()};
}

Mesh box_mesh(const Box& box) {
  Mesh mesh;
  for (const double x : {-1, 1}) {
    for (const double y : {-1, 1}) {
      for (const double z : {-1, 1}) mesh.points.push_back(box.at({x, y, z}));
    }
  }
  constexpr std::array<std::array<uint32_t, 4>, 6> sides{
      {{0, 1, 3, 2}, {4, 6, 7, 5}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 5, 7, 3}}};
  for (const auto& [a, b, c, d] : sides) {
    mesh.triangles.push_back({a, b, c});
    mesh.triangles.push_back({a, c, d});
  }
  return mesh;
}

Box tightest_box(const Solid& solid) {
  constexpr size_t sides_tried = 8;
  const size_t count = std::min(sides_tried, solid.planes.size());
  Box best{.size = Vec3::Constant(infinity)};
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = 0; j < count; ++j) {
      if (i == j) continue;
      const Box box =
          box_around(solid.surface.points, axes_from(solid.planes[i].normal, solid.planes[j].normal));
      if (box.volume() < best.volume() * (1 - 1e-9)) best = box;
      if (best.volume() < solid.volume * (1 + 1e-6)) return best;
    }
  }
  return best;
}

std::optional<Box> as_box(const Solid& solid) {
  // Allows for hand-placed corners. A bevelled or sheared box fills less.
  constexpr double least_fill = 0.995;
  const Box box = tightest_box(solid);
  if (solid.volume < least_fill * box.volume()) return std::nullopt;
  return box;
}

}  // namespace hullcheck
