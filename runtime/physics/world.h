// A small physics world for one trial of a scenario. It holds one subject and the things that the subject can
// hit. Those other things never collide with each other.
#pragma once

#include "runtime/physics/body_shape.h"
#include "runtime/physics/recording.h"

namespace hullcheck::runtime {

// Games and the rules both treat overlap up to this depth as resting contact.
constexpr double contact_skin = 0.005;  // m

constexpr double gravity = 9.81;  // m/s²

enum class Motion { fixed, free };

inline Transform moved_to(const Vec3& position) { return Transform(Eigen::Translation3d(position)); }

// A handle to a rigid body in a world. It is valid for as long as the world exists.
class Thing {
 public:
  struct State;
  explicit Thing(State& state) : state_(&state) {}

  Transform pose() const;
  Vec3 position() const { return pose().translation(); }
  Vec3 velocity() const;
  Vec3 spin() const;            // Radians a second, about each axis.
  double lowest_point() const;  // The lowest Y. Only for a thing made from a BodyShape.

  void set_velocity(const Vec3& velocity) const;
  void set_spin(const Vec3& spin) const;
  void set_friction(double friction) const;
  void put_to_sleep() const;
  void list_faces() const;  // For a box. See BodyShape::list_faces.

  // For each world axis, 1 leaves the motion free and 0 locks it.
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
  std::optional<size_t> body;  // Absent for an object that the scenario added.
};

// The subject's deepest contact.
struct Contact {
  double depth = -infinity;
  Vec3 point = Vec3::Zero();
  std::optional<size_t> body;
  Vec3 normal = up;  // The direction that pushes the subject out.
};

class PhysicsWorld {
 public:
  PhysicsWorld(double rate, Recording* recording, const Vec3& acceleration = Vec3::Zero());
  PhysicsWorld(const PhysicsWorld&) = delete;
  PhysicsWorld& operator=(const PhysicsWorld&) = delete;
  ~PhysicsWorld();

  // The first thing added is the subject. A body is placed at its authored pose unless `pose` is given.
  Thing add(const BodyShape& shape, Motion motion, const std::optional<Transform>& pose = {});
  Thing add_box(const Vec3& size, Motion motion, const Transform& pose);
  Thing add_ball(double radius, const Vec3& centre);
  Thing add_capsule(double radius, double height, const Vec3& centre);  // Upright.

  // Advances one step, in `parts` substeps. Substeps stand in for CCD, which Bullet lacks for compound
  // shapes.
  void step(int parts = 1);

  // Teleports the subject and counts that as one step, as a game moves a carried prop.
  void place(const Transform& pose);
  void hold(const Transform& pose);  // Teleports without taking a step, so a replay does not show it.

  // Queries about the subject. They all see both static and dynamic things.
  Contact deepest_contact();
  double penetration() { return deepest_contact().depth; }
  std::optional<Hit> sweep(const Vec3& move);
  bool touching() const;  // As of the last step.

  // Casts a ray that ignores the subject.
  std::optional<Hit> trace(const Vec3& from, const Vec3& move, bool meets_backs = true);

  // Adds an event to the timeline. Contact and penetration events are added automatically.
  void note(const std::string& what);

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace hullcheck::runtime
