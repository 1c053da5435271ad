// A body's cooked colliders as one shape for the physics engine.
#pragma once

#include "model/asset.h"

namespace hullcheck::runtime {

// Bullet's default of 4 cm would make a razor plate 10 cm thick.
constexpr double collision_margin = 1e-4;  // m

// From the file's space to one at the body's centre of mass, along its principal axes.
Transform to_mass_frame(const Body& body);

class BodyShape {
 public:
  // `local` is rigid, and takes the file's space to the shape's, whose origin is what the body turns about.
  BodyShape(const Body& source, size_t index, const Transform& local);

  bool empty() const;  // Nothing cooked, so there is no body.
  bool can_move() const;
  Transform authored_pose() const { return to_local.inverse(Eigen::Isometry); }

  // Bullet finds one point of contact a step on a hull, which then rocks and sinks. Given the faces of both
  // sides, it finds them all.
  void list_faces();

  struct Parts;
  Parts& parts() const { return *parts_; }

  size_t body;
  Transform to_local;
  Bounds bounds;  // In its own space.
  double volume = 0;
  Vec3 inertia = Vec3::Zero();  // About its own axes and origin, for a density of 1.

 private:
  void add(const Collider& collider);

  std::shared_ptr<Parts> parts_;
};

}  // namespace hullcheck::runtime
