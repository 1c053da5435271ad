#include "importers/fbx/transforms.h"

namespace hullcheck::fbx {
namespace {

// The values of InheritType, other than the ordinary product of matrices.
constexpr double inherit_by_component = 0;
constexpr double inherit_without_parent_scale = 2;

// `order` is an FBX RotationOrder. The rotation about its first axis is applied first.
Mat3 euler_rotation(const Vec3& angles, double order = 0) {
  constexpr std::array<std::string_view, 6> orders{"XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"};
  Mat3 rotation = Mat3::Identity();
  for (const char letter : orders.at(order >= 1 && order <= 5 ? static_cast<size_t>(order) : 0)) {
    const int axis = letter - 'X';
    Mat3 turn = rotation_about(Vec3::Unit(axis), radians(angles[axis]));
    // Make right angles exact, so that faces that are flat or level in the file stay so.
    if (std::fmod(angles[axis], 90) == 0) turn = turn.array().round();
    rotation = turn * rotation;
  }
  return rotation;
}

}  // namespace

Transform local_transform(const Properties& model) {
  const auto vector = [&](const char* name) { return vector_property(model, name, Vec3::Zero()); };
  const auto about = [](const Vec3& pivot, const Mat3& linear) {
    return Transform(Eigen::Translation3d(pivot) * Transform(linear) * Eigen::Translation3d(-pivot));
  };
  Mat3 rotation = euler_rotation(vector("Lcl Rotation"));
  if (number_property(model, "RotationActive", 1) != 0 &&
      number_property(model, "RotationSpaceForLimitOnly", 0) == 0) {
    rotation = euler_rotation(vector("PreRotation")) *
               euler_rotation(vector("Lcl Rotation"), number_property(model, "RotationOrder", 0)) *
               euler_rotation(vector("PostRotation")).transpose();
  }
  const Mat3 scaling = vector_property(model, "Lcl Scaling", Vec3::Ones()).asDiagonal();
  return Eigen::Translation3d(vector("Lcl Translation") + vector("RotationOffset")) *
         about(vector("RotationPivot"), rotation) * Eigen::Translation3d(vector("ScalingOffset")) *
         about(vector("ScalingPivot"), scaling);
}

NodeFrame frame_of(const Properties& model, const NodeFrame& parent) {
  const Transform local = local_transform(model);
  NodeFrame frame{.to_world = parent.to_world * local};
  const double type = number_property(model, "InheritType", 1);
  if ((type == inherit_by_component || type == inherit_without_parent_scale) && parent.scale.prod() != 0) {
    // Only the parent's local scale is ever left out. The scale that the parent inherited still applies.
    frame.taken_scale = type == inherit_by_component ? parent.scale : parent.taken_scale;
    const Mat3 unscaled = parent.to_world.linear() * parent.scale.cwiseInverse().asDiagonal();
    frame.to_world.linear() = unscaled * local.linear() * frame.taken_scale.asDiagonal();
  }
  frame.scale = vector_property(model, "Lcl Scaling", Vec3::Ones()).cwiseProduct(frame.taken_scale);
  return frame;
}

Transform geometric_transform(const Properties& model) {
  const Mat3 linear = euler_rotation(vector_property(model, "GeometricRotation", Vec3::Zero())) *
                      vector_property(model, "GeometricScaling", Vec3::Ones()).asDiagonal();
  return Eigen::Translation3d(vector_property(model, "GeometricTranslation", Vec3::Zero())) *
         Transform(linear);
}

}  // namespace hullcheck::fbx
