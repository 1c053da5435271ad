#include "importers/scenes/form.h"

namespace hullcheck::scenes {
namespace {

constexpr double rounding = 1e-4;  // A relative tolerance. Editors save five to seven digits.

bool is_near(double a, double b) { return std::abs(a - b) <= rounding * std::max(std::abs(a), std::abs(b)); }

std::optional<Fitted> fitted_box(const Mesh& corners, double scale) {
  // m; if rotation moves a box's corners by less, the box is written axis-aligned
  constexpr double unseen = 5e-4;
  const Bounds bounds = bounds_of(corners.points);
  const auto is_a_corner = [&](const Vec3& point) {
    return (point - bounds.min()).cwiseMin(bounds.max() - point).maxCoeff() * scale < unseen;
  };
  if (std::ranges::all_of(corners.points, is_a_corner))
    return Fitted{{.size = bounds.sizes()}, Transform(Eigen::Translation3d(bounds.center()))};
  const std::optional<Solid> solid = make_solid(corners.points);
  const std::optional<Box> box = solid ? as_box(*solid) : std::nullopt;
  if (!box) return std::nullopt;
  return Fitted{{.size = box->size}, Eigen::Translation3d(box->centre) * Transform(box->axes)};
}

Fitted fitted_round(ShapeKind kind, const Round& round) {
  const Vec3 line = round.top - round.bottom;
  Fitted fitted{{.kind = kind, .radius = round.top_radius, .length = line.norm()},
                Transform(Eigen::Translation3d((round.top + round.bottom) / 2))};
  if (std::hypot(line.x(), line.z()) > rounding * line.norm())
    fitted.offset.linear() = Eigen::Quaterniond::FromTwoVectors(up, line).toRotationMatrix();
  return fitted;
}

}  // namespace

bool is_same_form(const Form& a, const Form& b) {
  return a.kind == b.kind && is_near(a.size.x(), b.size.x()) && is_near(a.size.y(), b.size.y()) &&
         is_near(a.size.z(), b.size.z()) && is_near(a.radius, b.radius) && is_near(a.length, b.length) &&
         is_same_mesh(a.mesh, b.mesh);
}

Shape shape_of(const Form& form, const Transform& frame) {
  const Vec3 end = up * form.length / 2;
  Shape shape = form.kind == ShapeKind::box ? box_shape({.size = form.size})
                : form.mesh                 ? Shape{form.kind, *form.mesh}
                                            : round_shape(form.kind, {-end, end, form.radius, form.radius});
  // Godot and Unity both collide with a box or a hull that is flat.
  shape.flat_is_solid = true;
  return transformed(std::move(shape), frame);
}

Bounds bounds_in(const Form& form, const Transform& frame) {
  if (form.mesh) return transformed(bounds_of(form.mesh->points), frame);
  const double caps = form.kind == ShapeKind::cylinder ? 0 : form.radius;
  const Vec3 half = form.kind == ShapeKind::box ? Vec3(form.size / 2)
                                                : Vec3(form.radius, form.length / 2 + caps, form.radius);
  return transformed(Bounds(-half, half), frame);
}

Fitted fitted_to(const Shape& shape, const Transform& frame) {
  Shape local = transformed(shape, frame.inverse());
  if (local.round && local.round->top_radius == local.round->bottom_radius)
    return fitted_round(local.kind, *local.round);
  if (local.kind == ShapeKind::box) {
    if (auto box = fitted_box(local.mesh, frame.linear().colwise().norm().maxCoeff())) return *box;
  }
  if (local.kind == ShapeKind::mesh)
    return {{.kind = ShapeKind::mesh, .mesh = share_mesh(std::move(local.mesh))}};
  const std::optional<Solid> hull = make_solid(local.mesh.points);
  return {{.kind = ShapeKind::hull, .mesh = share_mesh(hull ? hull->surface : local.mesh)}};
}

bool is_invertible(const Transform& transform) {
  // The least ratio of the smallest scale to the largest, and of the determinant to the scales' product.
  constexpr double flattest = 1e-6;
  const Vec3 scales = transform.linear().colwise().norm();
  return transform.matrix().allFinite() && scales.minCoeff() > flattest * scales.maxCoeff() &&
         std::abs(transform.linear().determinant()) > flattest * scales.prod();
}

bool is_same_place(const Transform& a, const Transform& b) {
  constexpr double slack = 1e-4;  // m
  const Mat3 difference = a.linear() - b.linear();
  return (difference.colwise().norm().array() <= rounding * a.linear().colwise().norm().array()).all() &&
         (a.translation() - b.translation()).norm() <= slack + 1e-6 * a.translation().norm();
}

}  // namespace hullcheck::scenes
