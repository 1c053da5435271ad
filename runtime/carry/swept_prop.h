// A carried prop as the game moves it: rotated instantly, then swept to its target position.
#pragma once

#include "runtime/physics/world.h"
#include "runtime/settings.h"

namespace hullcheck::runtime {

// Where a carried prop is. Its X axis runs from the rear grip to the front one. Angles are in radians.
struct Stance {
  Vec3 position = Vec3::Zero();
  double heading = 0;
  double tilt = 0;  // Positive when the front end is raised.

  Transform pose() const;
  Vec3 forward() const { return rotation_about(up, heading) * Vec3::UnitX(); }  // Level.
};
Stance stance_of(const Transform& pose);

// Moves the subject of a PhysicsWorld.
class SweptProp {
 public:
  // `radius` is the radius of the prop's bounding sphere about its origin.
  SweptProp(PhysicsWorld& world, const CarrySettings& settings, double radius, const Stance& start);

  // One step of the game.
  void move_towards(const Stance& target);

  const Stance& stance() const { return stance_; }

  // The outcome of the last step.
  std::optional<Hit> blocked_by;
  bool is_frozen = false;  // It started in penetration, and the valve did not free it.

  // Accumulated over all steps.
  double valve_lift = 0;                  // m; the release valve's largest lift
  Contact valve_contact;                  // The first penetration at the start of a step.
  std::optional<Contact> passed_through;  // Set if a turn took the prop through an obstacle.

 private:
  std::optional<double> lift_that_frees(const Stance& stance);
  void turn_towards(const Stance& target);
  void look_between(const Stance& from, const Stance& to);
  void sweep_towards(const Vec3& target);

  PhysicsWorld& world_;
  const CarrySettings& settings_;
  double radius_;
  Stance stance_;
};

}  // namespace hullcheck::runtime
