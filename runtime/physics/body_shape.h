// A body's cooked colliders as one shape for the physics engine.
#pragma once

#include "model/asset.h"

namespace hullcheck::runtime {

// Bullet's default of 4 cm would make a razor plate 10 cm thick.
constexpr double collision_margin = 1e-4;  // m

// Maps the file's space to a space at the body's centre of mass, aligned with its principal axes.
Transform to_mass_frame(const Body& body);

class BodyShape {
 public:
  // `local` is a rigid transform from the file's space to the shape's space. The body rotates about the
  // origin of the shape's space.
  BodyShape(const Body& source, size_t index, const Transform& local);

  bool empty() const;  // True if no collider cooked, so there is no physics body.
  bool can_move() const;
  Transform authored_pose() const { return to_local.inverse(Eigen::Isometry); }

  // Builds Bullet's polyhedral features. Without them Bullet finds one contact point per step on a hull,
  // which then rocks and sinks. If both shapes have them, it finds all the contact points.
  void list_faces();

  struct Parts;
  Parts& parts() const { return *parts_; }

  size_t body;
  Transform to_local;
  Bounds bounds;  // In the shape's space.
  double volume = 0;
  Vec3 inertia = Vec3::Zero();  // About the shape's axes and origin, for a density of 1.

 private:
  void add(const Collider& collider);

  std::shared_ptr<Parts> parts_;
};

}  // namespace hullcheck::runtime
