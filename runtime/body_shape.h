// A body's cooked colliders as one Bullet shape.
#pragma once

#include <btBulletDynamicsCommon.h>

#include "model/asset.h"

namespace hullcheck::runtime {

inline btVector3 to_bullet(const Vec3& v) { return {v.x(), v.y(), v.z()}; }
inline Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
btTransform to_bullet(const Transform& transform);
Transform from_bullet(const btTransform& transform);

// Bullet's default of 4 cm would make a razor plate 10 cm thick.
constexpr double collision_margin = 1e-4;  // m

// From the file's space to one at the body's centre of mass, along its principal axes.
Transform to_mass_frame(const Body& body);

class BodyShape {
 public:
  // `local` is rigid, and takes the file's space to the shape's, whose origin is what the body turns about.
  BodyShape(const Body& source, size_t index, const Transform& local);

  bool empty() const { return compound_->getNumChildShapes() == 0; }  // Nothing cooked, so there is no body.
  bool can_move() const { return !empty() && meshes_.empty(); }
  btCompoundShape& compound() const { return *compound_; }

  size_t body;
  Transform to_local;
  Bounds bounds;  // In its own space.
  double volume = 0;
  Vec3 inertia = Vec3::Zero();  // About its own axes and origin, for a density of 1.

 private:
  void add(const Collider& collider);

  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> parts_;
  std::unique_ptr<btCompoundShape> compound_ = std::make_unique<btCompoundShape>();
};

}  // namespace hullcheck::runtime
