// A transform as Unreal keeps it, in its own space: rotation, origin and scale apart, so that nothing shears.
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

// The columns are the scaled axes. A mirror goes into the first scale.
Pose pose_of(const Mat3& axes, const Vec3& origin);

// The same move in our space. Refuses one that is not finite.
Transform in_our_space(const Pose& pose);

}  // namespace hullcheck::uasset
