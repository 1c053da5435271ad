#include "importers/uasset/pose.h"

#include "base/errors.h"
#include "importers/uasset/frame.h"

namespace hullcheck::uasset {
namespace {

// Converts possibly sheared axes through a quaternion, as the engine does, which makes them orthogonal again.
Mat3 rotation_near(Mat3 axes, const Vec3& scale) {
  for (int axis = 0; axis < 3; ++axis)
    axes.col(axis) = axes.col(axis).normalized() * (scale[axis] < 0 ? -1 : 1);
  return Eigen::Quaterniond(axes).normalized().toRotationMatrix();
}

}  // namespace

Pose composed(const Pose& child, const Pose& parent) {
  const Mat3 parent_axes = parent.rotation * parent.scale.asDiagonal();
  Pose pose{parent.rotation * child.rotation, parent_axes * child.origin + parent.origin,
            child.scale.cwiseProduct(parent.scale)};
  if (std::min(child.scale.minCoeff(), parent.scale.minCoeff()) < 0)
    pose.rotation = rotation_near(parent_axes * child.rotation * child.scale.asDiagonal(), pose.scale);
  return pose;
}

Pose pose_of(const Mat3& axes, const Vec3& origin) {
  Vec3 scale = axes.colwise().norm();
  if (axes.determinant() < 0) scale.x() *= -1;
  return {rotation_near(axes, scale), origin, scale};
}

Transform in_our_space(const Pose& pose) {
  constexpr double least_scale = 1e-4;  // The engine goes no lower for collision.
  if (!pose.rotation.allFinite() || !pose.origin.allFinite() || !pose.scale.allFinite())
    refuse("its transform is not a finite number");
  const Vec3 scale =
      pose.scale.unaryExpr([](double part) { return std::abs(part) < least_scale ? least_scale : part; });
  Transform transform(swap_y_and_z * pose.rotation * scale.asDiagonal() * swap_y_and_z);
  transform.translation() = from_unreal() * pose.origin;
  return transform;
}

}  // namespace hullcheck::uasset
