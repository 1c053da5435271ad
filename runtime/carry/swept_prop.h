// A carried prop as the game moves it: it is turned at once, and then swept to its target.
#pragma once

#include "runtime/physics/world.h"
#include "runtime/settings.h"

namespace hullcheck::runtime {

// Where a carried prop is. Its X axis runs from the rear grip to the front one. Angles are in radians.
struct Stance {
  Vec3 position = Vec3::Zero();
  double heading = 0;
  double tilt = 0;  // Of its front end, upwards.

  Transform pose() const;
  Vec3 forward() const { return rotation_about(up, heading) * Vec3::UnitX(); }  // Level.
};
Stance stance_of(const Transform& pose);

// The world's subject.
class SweptProp {
 public:
  // `radius` is how far it reaches from its origin.
  SweptProp(PhysicsWorld& world, const CarrySettings& settings, double radius, const Stance& start);

  // One step of the game.
  void move_towards(const Stance& target);

  const Stance& stance() const { return stance_; }

  // What became of the last step.
  std::optional<Hit> blocked_by;
  bool is_frozen = false;  // It started in penetration, and the valve did not free it.

  // What happened in any step.
  double valve_lift = 0;                  // m; the most that the valve has lifted it
  Contact valve_contact;                  // Where it first started a step in penetration.
  std::optional<Contact> passed_through;  // It turned from one side of something to the other.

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
