#include "geometry/cook.h"

#include "geometry/islands.h"
#include "geometry/primitive_fit.h"
#include "geometry/width.h"

namespace hullcheck {
namespace {

size_t distinct_count(std::span<const Vec3> points) {
  const std::vector<uint32_t> weld = weld_map(points, weld_tolerance);
  size_t count = 0;
  for (uint32_t i = 0; i < weld.size(); ++i) count += weld[i] == i ? 1 : 0;
  return count;
}

CookFailure failure_of(const Shape& shape) {
  const bool is_surface = shape.kind == ShapeKind::mesh;
  if (shape.mesh.points.empty() || (is_surface && shape.mesh.triangles.empty()))
    return CookFailure::no_geometry;
  const Spread spread = spread_of(shape.mesh.points);
  if (spread == Spread::non_finite) return CookFailure::non_finite;
  if (spread == Spread::solid || (spread == Spread::plane && is_surface)) return CookFailure::none;
  if (shape.zero_scale) return CookFailure::zero_scale;
  if (spread == Spread::point && shape.mesh.points.size() >= 4) return CookFailure::zero_size;
  if (distinct_count(shape.mesh.points) < 4) return CookFailure::too_few_points;
  return spread == Spread::line ? CookFailure::collinear : CookFailure::coplanar;
}

// A small triangle mesh that is really a box or a hull can be measured as one.
std::optional<Solid> solid_if_convex(const Mesh& mesh) {
  constexpr size_t most_triangles = 256;
  constexpr double least_fill = 0.99;
  if (mesh.triangles.size() > most_triangles || !is_closed(mesh)) return std::nullopt;
  std::optional<Solid> hull = solid_around(mesh);
  if (!hull || std::abs(enclosed_volume(mesh)) < least_fill * hull->volume) return std::nullopt;
  return hull;
}

// Cooks a distant shape at the origin, then moves the result back. Only the node's position is large: the
// shape's local coordinates are as precise as any near the origin.
Cooked cooked_at_its_pivot(const Shape& shape) {
  const Transform back{Eigen::Translation3d(shape.pivot)};
  Cooked cooked = cook(transformed(shape, Transform(Eigen::Translation3d(-shape.pivot))));
  cooked.bounds = transformed(cooked.bounds, back);
  if (cooked.solid) cooked.solid = transformed(std::move(*cooked.solid), back);
  if (cooked.round) cooked.round = transformed(*cooked.round, back);
  return cooked;
}

Cooked cooked_flat(const Shape& shape) {
  // A ground plane may be kilometres wide, and then the usual thickness is lost in rounding.
  constexpr double least_share = 2e-6;  // Of its width; many times a float's precision.
  const double thickness =
      std::max(flat_thickness, least_share * bounds_of(shape.mesh.points).diagonal().norm());
  const Vec3 half = flat_axes(shape.mesh.points).col(0) * thickness / 2;
  std::vector<Vec3> points;
  for (const Vec3& point : shape.mesh.points) points.insert(points.end(), {point - half, point + half});
  const std::optional<Solid> solid = make_solid(points);
  return {.failure = solid ? CookFailure::none : CookFailure::coplanar,
          .solid = solid,
          .bounds = bounds_of(points)};
}

bool is_even(const Cooked& cooked) {
  return cooked.round && cooked.round->top_radius == cooked.round->bottom_radius;
}

}  // namespace

std::string_view describe(CookFailure failure) {
  switch (failure) {
    case CookFailure::none:
      return "cooks";
    case CookFailure::no_geometry:
      return "has no geometry";
    case CookFailure::non_finite:
      return "has non-finite coordinates";
    case CookFailure::zero_scale:
      return "has zero scale";
    case CookFailure::zero_size:
      return "has zero size";
    case CookFailure::too_few_points:
      return "has under 4 points";
    case CookFailure::collinear:
      return "is a line (its points are collinear)";
    case CookFailure::coplanar:
      return "is flat (its points are coplanar)";
  }
  return {};
}

Cooked cook(const Shape& shape) {
  constexpr double far_away = 50;  // m; beyond this, float rounding exceeds the smallest tolerance
  if (shape.pivot.allFinite() && shape.pivot.norm() > far_away) return cooked_at_its_pivot(shape);
  Cooked cooked{.failure = failure_of(shape)};
  if (!cooked.ok() && shape.flat_is_solid && spread_of(shape.mesh.points) == Spread::plane)
    return cooked_flat(shape);
  if (cooked.failure != CookFailure::non_finite) cooked.bounds = bounds_of(shape.mesh.points);
  if (!cooked.ok()) return cooked;
  if (shape.kind == ShapeKind::mesh) {
    cooked.solid = solid_if_convex(shape.mesh);
    return cooked;
  }

  cooked.round = shape.round ? shape.round : fit_round(shape.kind, shape.mesh.points);
  if (!cooked.round) {
    cooked.solid = solid_around(shape.mesh);
    return cooked;
  }
  const Round& round = *cooked.round;
  cooked.solid = solid_around(round_shape(shape.kind, round).mesh);
  if (!cooked.solid) return {.failure = CookFailure::zero_size, .bounds = cooked.bounds};
  cooked.bounds = cooked.solid->bounds;
  if (shape.kind != ShapeKind::cylinder) {
    cooked.bounds.extend(padded(Bounds(round.bottom), round.bottom_radius));
    cooked.bounds.extend(padded(Bounds(round.top), round.top_radius));
  }
  return cooked;
}

Cooked cook_moved(const Shape& moved, const Cooked& before, const Transform& transform) {
  constexpr size_t box_points = 36;  // An unwelded box. A shape this small is as quick to cook as to move.
  const bool may_be_round =
      moved.kind != ShapeKind::box && moved.kind != ShapeKind::hull && moved.kind != ShapeKind::mesh;
  if (!before.ok() || may_be_round || moved.mesh.points.size() <= box_points ||
      failure_of(moved) != CookFailure::none)
    return cook(moved);
  Cooked cooked{.bounds = bounds_of(moved.mesh.points)};
  if (before.solid) cooked.solid = transformed(*before.solid, transform);
  return cooked;
}

double thickness_of(const Shape& shape, const Cooked& cooked) {
  if (is_even(cooked)) {
    const double across = 2 * cooked.round->top_radius;
    const double length = (cooked.round->top - cooked.round->bottom).norm();
    return shape.kind == ShapeKind::cylinder ? std::min(across, length) : across;
  }
  if (cooked.solid) return least_width(*cooked.solid).size;
  const std::optional<Solid> hull = make_solid(shape.mesh.points);
  return hull ? least_width(*hull).size : 0;
}

double volume_of(const Shape& shape, const Cooked& cooked) {
  if (is_even(cooked)) {
    const double radius = cooked.round->top_radius;
    const double caps = shape.kind == ShapeKind::cylinder ? 0 : radius * 4 / 3;
    return std::numbers::pi * radius * radius * ((cooked.round->top - cooked.round->bottom).norm() + caps);
  }
  if (cooked.solid) return cooked.solid->volume;
  return cooked.ok() && is_closed(shape.mesh) ? std::abs(enclosed_volume(shape.mesh)) : 0;
}

}  // namespace hullcheck
