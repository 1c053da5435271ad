// A transform as Unreal stores it, in Unreal's space. Rotation, origin and scale are separate, so nothing
// shears.
#pragma once

#include "geometry/vectors.h"

namespace hullcheck::uasset {

struct Pose {
  Mat3 rotation = Mat3::Identity();
  Vec3 origin = Vec3::Zero();
  Vec3 scale = Vec3::Ones();
};

// Where `child` ends up when it is attached to `parent`. It is not the product of their matrices.
Pose composed(const Pose& child, const Pose& parent);

// The columns of `axes` are the scaled axes. Mirroring becomes a negative X scale.
Pose pose_of(const Mat3& axes, const Vec3& origin);

// Converts the pose to a transform in hullcheck's space. Throws ReadError if it is not finite.
Transform in_our_space(const Pose& pose);

}  // namespace hullcheck::uasset
