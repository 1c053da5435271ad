#include "model/scaling.h"

namespace hullcheck {
namespace {

constexpr size_t box_corners = 8;

// Scales the box's X, Y and Z sizes by the X, Y and Z scale, however the box is rotated, as Unreal does.
Shape box_scaled_by_name(Shape box, const Vec3& scale) {
  std::vector<Vec3>& corners = box.mesh.points;
  const Vec3 centre = scale.cwiseProduct(corners.front() + corners.back()) / 2;
  // Unreal's Y is our Z.
  const Vec3 x = (corners[4] - corners[0]) * scale.x();
  const Vec3 y = (corners[2] - corners[0]) * scale.z();
  const Vec3 z = (corners[1] - corners[0]) * scale.y();
  for (size_t i = 0; i < box_corners; ++i) {
    const auto side = [&](size_t bit) { return (i & bit) != 0 ? 0.5 : -0.5; };
    corners[i] = centre + side(4) * x + side(2) * y + side(1) * z;
  }
  return box;
}

Shape round_scaled(ShapeKind kind, const Round& round, const Vec3& scale) {
  constexpr double least_size = 0.001;  // m
  const Vec3 centre = scale.cwiseProduct(round.bottom + round.top) / 2;
  const double radius = std::max(round.bottom_radius, round.top_radius);
  if (kind == ShapeKind::sphere)
    return round_shape(kind, {centre, centre, radius * scale.minCoeff(), radius * scale.minCoeff()});
  const Vec3 line = round.top - round.bottom;
  const double half_height = std::max((line.norm() / 2 + radius) * scale.y(), least_size);
  const double scaled_radius = std::clamp(radius * std::max(scale.x(), scale.z()), least_size, half_height);
  const Vec3 half = (line.norm() > 0 ? line.normalized() : up) * (half_height - scaled_radius);
  return round_shape(kind, {centre - half, centre + half, scaled_radius, scaled_radius});
}

}  // namespace

bool may_drift(const Shape& shape, const Transform& transform, Engine engine) {
  constexpr double rounding = 1e-6;
  const bool is_primitive =
      shape.round || (shape.kind == ShapeKind::box && shape.mesh.points.size() == box_corners);
  return engine == Engine::unreal && is_primitive && !even_scale(transform.linear(), rounding);
}

Shape placed_shape(Shape shape, const Transform& transform, Engine engine) {
  if (!may_drift(shape, transform, engine)) return transformed(std::move(shape), transform);
  const Vec3 scale = transform.linear().colwise().norm();
  Shape scaled =
      shape.round ? round_scaled(shape.kind, *shape.round, scale) : box_scaled_by_name(shape, scale);
  return transformed(std::move(scaled), transform * Eigen::Scaling(Vec3(scale.cwiseInverse())));
}

}  // namespace hullcheck
