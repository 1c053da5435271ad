// The Bullet types and conversions behind this folder's interface. No file outside the folder includes this
// one.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "runtime/physics/body_shape.h"

namespace hullcheck::runtime {

inline btVector3 to_bullet(const Vec3& v) { return {v.x(), v.y(), v.z()}; }
inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

inline btTransform to_bullet(const Transform& transform) {
  btTransform converted;
  converted.setFromOpenGLMatrix(transform.data());
  return converted;
}

inline Transform from_bullet(const btTransform& transform) {
  Transform converted;
  transform.getOpenGLMatrix(converted.data());
  return converted;
}

struct BodyShape::Parts {
  std::vector<std::unique_ptr<btTriangleMesh>> meshes;
  std::vector<std::unique_ptr<btCollisionShape>> shapes;
  btCompoundShape compound;
};

inline void list_faces_of(btCollisionShape& shape) {
  if (shape.isPolyhedral()) static_cast<btPolyhedralConvexShape&>(shape).initializePolyhedralFeatures();
}

}  // namespace hullcheck::runtime
