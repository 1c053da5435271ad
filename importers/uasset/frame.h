// Converts between Unreal's space and hullcheck's. Unreal's (x, y, z) in centimetres is hullcheck's (x, z, y)
// in metres.
#pragma once

#include "geometry/vectors.h"

namespace hullcheck::uasset {

inline const Mat3 swap_y_and_z{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
inline Transform from_unreal() { return Transform(swap_y_and_z / 100); }

// A rotator is pitch, yaw and roll, in degrees. The result's columns are the rotated axes, in Unreal's space.
inline Mat3 axes_of_rotator(const Vec3& rotator) {
  return rotation_about(Vec3::UnitZ(), radians(rotator[1])) *
         rotation_about(Vec3::UnitY(), radians(-rotator[0])) *
         rotation_about(Vec3::UnitX(), radians(-rotator[2]));
}

inline Vec3 rotator_of_axes(const Mat3& axes) {
  const double pitch = degrees(std::asin(std::clamp(axes(2, 0), -1.0, 1.0)));
  const double yaw = degrees(std::atan2(axes(1, 0), axes(0, 0)));
  const Mat3 rolled = axes_of_rotator({pitch, yaw, 0}).transpose() * axes;
  return {pitch, yaw, degrees(std::atan2(-rolled(2, 1), rolled(1, 1)))};
}

}  // namespace hullcheck::uasset
