// A small physics world for one trial of a scenario: one subject, and the things that it can meet.
// Those never meet each other.
#pragma once

#include "runtime/physics/body_shape.h"
#include "runtime/physics/recording.h"

namespace hullcheck::runtime {

// Overlap within this is resting contact, to games and to the rules alike.
constexpr double contact_skin = 0.005;  // m

constexpr double gravity = 9.81;  // m/s²

enum class Motion { fixed, free };

inline Transform moved_to(const Vec3& position) { return Transform(Eigen::Translation3d(position)); }

// A rigid body in a world. It is a handle, and is good for as long as the world lasts.
class Thing {
 public:
  struct State;
  explicit Thing(State& state) : state_(&state) {}

  Transform pose() const;
  Vec3 position() const { return pose().translation(); }
  Vec3 velocity() const;
  Vec3 spin() const;            // Radians a second, about each axis.
  double lowest_point() const;  // Of a body's shape.

  void set_velocity(const Vec3& velocity) const;
  void set_spin(const Vec3& spin) const;
  void set_friction(double friction) const;
  void put_to_sleep() const;
  void list_faces() const;  // Of a box, as for a BodyShape.

  // For each of the world's axes, 1 leaves it free and 0 holds it.
  void limit_moving(const Vec3& freedom) const;
  void limit_turning(const Vec3& freedom) const;

 private:
  State* state_;
};

// Where a sweep or a ray is stopped.
struct Hit {
  double fraction = 0;  // Of the move.
  Vec3 point = Vec3::Zero();
  Vec3 normal = up;
  std::optional<size_t> body;  // Absent for something that the scenario brought.
};

// The subject's deepest contact.
struct Contact {
  double depth = -infinity;
  Vec3 point = Vec3::Zero();
  std::optional<size_t> body;
  Vec3 normal = up;  // The way out for the subject.
};

class PhysicsWorld {
 public:
  PhysicsWorld(double rate, Recording* recording, const Vec3& acceleration = Vec3::Zero());
  PhysicsWorld(const PhysicsWorld&) = delete;
  PhysicsWorld& operator=(const PhysicsWorld&) = delete;
  ~PhysicsWorld();

  // The first thing added is the subject. A body goes where it stands in the file, unless given a pose.
  Thing add(const BodyShape& shape, Motion motion, const std::optional<Transform>& pose = {});
  Thing add_box(const Vec3& size, Motion motion, const Transform& pose);
  Thing add_ball(double radius, const Vec3& centre);
  Thing add_capsule(double radius, double height, const Vec3& centre);  // Upright.

  // A step in `parts` is how we stand in for CCD, which Bullet lacks for bodies of several shapes.
  void step(int parts = 1);

  // Puts the subject somewhere as a step of its own, as a game moves a carried prop.
  void place(const Transform& pose);
  void hold(const Transform& pose);  // The same within a step, so a replay does not show it.

  // These ask about the subject. They all see the same things, whether static or dynamic.
  Contact deepest_contact();
  double penetration() { return deepest_contact().depth; }
  std::optional<Hit> sweep(const Vec3& move);
  bool touching() const;  // As of the last step.

  // A ray, which the subject does not stop.
  std::optional<Hit> trace(const Vec3& from, const Vec3& move, bool meets_backs = true);

  // Adds to the timeline. Contacts and penetration are added without asking.
  void note(const std::string& what);

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace hullcheck::runtime
