#include "fixers/writers/by_hand.h"

#include <fmt/ranges.h>

#include "importers/uasset/frame.h"

namespace hullcheck {
namespace {

std::string_view editor_list(ShapeKind kind) {
  return kind == ShapeKind::box       ? "Boxes"
         : kind == ShapeKind::sphere  ? "Spheres"
         : kind == ShapeKind::capsule ? "Capsules"
                                      : "Convex Elements";
}

std::string rounded(double value) { return fmt::format("{:g}", std::round(value * 100) / 100 + 0.0); }

std::string unreal_point(const Vec3& point) {
  const Vec3 place = uasset::from_unreal().inverse() * point;
  return fmt::format("({}, {}, {})", rounded(place.x()), rounded(place.y()), rounded(place.z()));
}

std::string unreal_placement(const Vec3& centre, const Mat3& unreal_axes) {
  const Vec3 rotator = uasset::rotator_of_axes(unreal_axes);
  return fmt::format("Center {}, Rotation (roll {}, pitch {}, yaw {})", unreal_point(centre),
                     rounded(rotator[2]), rounded(rotator[0]), rounded(rotator[1]));
}

// Of a box's axes, the one nearest to a direction, pointing that way.
Vec3 nearest_axis(const Mat3& axes, const Vec3& direction) {
  Eigen::Index axis = 0;
  (axes.transpose() * direction).cwiseAbs().maxCoeff(&axis);
  return axes.col(axis) * (axes.col(axis).dot(direction) < 0 ? -1 : 1);
}

}  // namespace

Asset with_edits(Asset asset, const Edits& edits, std::vector<std::string>& names) {
  std::map<size_t, std::set<size_t, std::greater<>>> removed;
  for (const Edit& edit : edits) {
    std::vector<Collider>& colliders = asset.bodies[edit.body].colliders;
    const std::string_view list = editor_list(edit.shape.kind);
    const size_t old = edit.collider.value_or(0);
    const bool keeps_place = edit.action == Edit::Action::replace && colliders[old].name.starts_with(list);
    const auto in_list =
        std::ranges::count_if(colliders, [&](const Collider& other) { return other.name.starts_with(list); });
    names.push_back(keeps_place || edit.action == Edit::Action::remove
                        ? colliders[old].name
                        : fmt::format("{}[{}]", list, in_list));
    if (edit.action != Edit::Action::add && !keeps_place) removed[edit.body].insert(old);
    if (edit.action == Edit::Action::remove) continue;
    Collider& collider = keeps_place ? colliders[old] : colliders.emplace_back();
    collider = {names.back(), edit.shape, cook(edit.shape), {.convention = Convention::unreal_package}};
  }
  for (const auto& [body, indices] : removed) {
    for (const size_t index : indices)
      asset.bodies[body].colliders.erase(asset.bodies[body].colliders.begin() + index);
  }
  return asset;
}

std::string editor_values(const Shape& shape) {
  const std::optional<Solid> solid = make_solid(shape.mesh.points);
  if (!solid) return {};
  if (shape.round) {
    const Vec3 line = shape.round->top - shape.round->bottom;
    const Mat3 along = axes_from(uasset::swap_y_and_z * (line.norm() > 0 ? line : up), Vec3::UnitX());
    return fmt::format(
        "{}, Radius {}, Length {}",
        unreal_placement(shape.round->bottom + line / 2, axes_from(along.col(1), along.col(2))),
        rounded(100 * shape.round->top_radius), rounded(100 * line.norm()));
  }
  if (shape.kind != ShapeKind::box) {
    std::vector<std::string> points;
    for (const Vec3& point : solid->surface.points) points.push_back(unreal_point(point));
    return fmt::format("Vertices {}", fmt::join(points, " "));
  }
  const Mat3 own = uasset::swap_y_and_z * tightest_box(*solid).axes;
  const Vec3 x = nearest_axis(own, Vec3::UnitX());
  const Mat3 axes = axes_from(x, nearest_axis(own, Vec3::UnitY() - x * x.y()));
  const Box box = box_around(solid->surface.points, uasset::swap_y_and_z * axes);
  return fmt::format("{}, X {}, Y {}, Z {}", unreal_placement(box.centre, axes), rounded(100 * box.size.x()),
                     rounded(100 * box.size.y()), rounded(100 * box.size.z()));
}

}  // namespace hullcheck
