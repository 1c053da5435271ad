#include "importers/uasset/element_fit.h"

#include <fmt/ranges.h>

#include "importers/uasset/frame.h"

namespace hullcheck::uasset {
namespace {

// Returns the box axis that is closest to `direction`, with its sign chosen to point that way.
Vec3 nearest_axis(const Mat3& axes, const Vec3& direction) {
  Eigen::Index axis = 0;
  (axes.transpose() * direction).cwiseAbs().maxCoeff(&axis);
  return axes.col(axis) * (axes.col(axis).dot(direction) < 0 ? -1 : 1);
}

// Reorders a box's axes to give the smallest rotation. Unreal scales a box along the box's own axes, so only
// an unrotated box still fits its mesh when scaled.
Mat3 least_turned(const Mat3& own) {
  constexpr double square = 1e-4;  // Radians. An error of 0.1 mm in a metre is only rounding in the corners.
  const Vec3 x = nearest_axis(own, Vec3::UnitX());
  const Mat3 axes = axes_from(x, nearest_axis(own, Vec3::UnitY() - x * x.y()));
  return (axes - Mat3::Identity()).cwiseAbs().maxCoeff() < square ? Mat3::Identity() : axes;
}

Element round_element(const Round& round) {
  const Vec3 line = round.top - round.bottom;
  Element element{.kind = line.norm() > 0 ? ElementKind::capsule : ElementKind::sphere,
                  .centre = round.bottom + line / 2,
                  .radius = round.top_radius,
                  .length = line.norm()};
  if (element.kind == ElementKind::sphere) return element;
  const Mat3 along = axes_from(line.z() < 0 ? Vec3(-line) : line, Vec3::UnitX());
  element.rotator = rotator_of_axes(axes_from(along.col(1), along.col(2)));
  return element;
}

std::string rounded(double value) { return fmt::format("{:g}", std::round(value * 100) / 100 + 0.0); }

std::string point_text(const Vec3& point) {
  return fmt::format("({}, {}, {})", rounded(point.x()), rounded(point.y()), rounded(point.z()));
}

}  // namespace

Element element_for(const Shape& shape) {
  if (shape.kind == ShapeKind::mesh) refuse_to_write("Unreal's simple collision cannot hold a triangle mesh");
  if (shape.mesh.points.empty() || !all_finite(shape.mesh.points))
    refuse_to_write("the new shape has no finite corners");
  const Shape local = transformed(shape, from_unreal().inverse());
  if (local.round && local.kind != ShapeKind::cylinder &&
      local.round->top_radius == local.round->bottom_radius)
    return round_element(*local.round);

  // The solid is built in metres, because make_solid's tolerances assume metres.
  const std::optional<Solid> solid = make_solid(shape.mesh.points);
  if (shape.kind != ShapeKind::box) {
    return {.kind = ElementKind::hull,
            .vertices = (solid ? transformed(solid->surface, from_unreal().inverse()) : local.mesh).points};
  }
  const Mat3 axes =
      least_turned(swap_y_and_z * (solid ? tightest_box(*solid).axes : flat_axes(shape.mesh.points)));
  const Box box = box_around(local.mesh.points, axes);
  return {.kind = ElementKind::box, .centre = box.centre, .rotator = rotator_of_axes(axes), .size = box.size};
}

std::string editor_values(const Element& element) {
  if (element.kind == ElementKind::hull) {
    std::vector<std::string> points;
    std::ranges::transform(element.vertices, std::back_inserter(points), point_text);
    return fmt::format("Vertices {}", fmt::join(points, " "));
  }
  const std::string place =
      fmt::format("Center {}, Rotation (roll {}, pitch {}, yaw {})", point_text(element.centre),
                  rounded(element.rotator[2]), rounded(element.rotator[0]), rounded(element.rotator[1]));
  if (element.kind != ElementKind::box)
    return fmt::format("{}, Radius {}, Length {}", place, rounded(element.radius), rounded(element.length));
  return fmt::format("{}, X {}, Y {}, Z {}", place, rounded(element.size.x()), rounded(element.size.y()),
                     rounded(element.size.z()));
}

}  // namespace hullcheck::uasset
