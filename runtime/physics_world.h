// A small Bullet world for one cell of a scenario: one subject, and the things that it can meet.
// Those never meet each other.
#pragma once

#include "runtime/body_shape.h"
#include "runtime/simulate.h"

namespace hullcheck::runtime {

// Overlap within this is resting contact, to games and to the rules alike.
constexpr double contact_skin = 0.005;  // m

enum class Motion { fixed, free };

struct SweepHit {
  const btCollisionObject* object = nullptr;  // Null if the way is clear.
  double fraction = 1;
  Vec3 point = Vec3::Zero();
  Vec3 normal = up;
};

// By default Bullet brakes hulls, but not boxes, 2 cm before they touch, which would hide a thin one. Its own
// setting for that is a global, which a program that links us shares, so these two classes stand in for it.
constexpr double contact_reach = 5e-4;  // m

struct CloseDispatcher : btCollisionDispatcher {
  using btCollisionDispatcher::btCollisionDispatcher;
  btPersistentManifold* getNewManifold(const btCollisionObject* a, const btCollisionObject* b) override;
};

struct CloseDynamics : btDiscreteDynamicsWorld {
  using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
  void updateAabbs() override;
};

class PhysicsWorld {
 public:
  PhysicsWorld(double rate, Recording* recording, const Vec3& gravity = Vec3::Zero());
  PhysicsWorld(const PhysicsWorld&) = delete;
  PhysicsWorld& operator=(const PhysicsWorld&) = delete;
  ~PhysicsWorld();

  // The first thing added is the subject. A body goes where it stands in the file, unless given a pose.
  btRigidBody& add(const BodyShape& shape, Motion motion, const std::optional<Transform>& pose = {});
  btRigidBody& add_box(const Vec3& size, Motion motion, const Transform& pose);
  btRigidBody& add_ball(double radius, const Vec3& centre);
  btRigidBody& add_capsule(double radius, double height, const Vec3& centre);  // Upright.

  // A step in `parts` is how we stand in for CCD, which Bullet lacks for bodies of several shapes.
  void step(int parts = 1);

  // Puts the subject somewhere as a step of its own, as a game moves a carried prop.
  void place(const Transform& pose);
  void hold(const Transform& pose) {
    things_.front().rigid->setWorldTransform(to_bullet(pose));
  }  // Within a step.

  // Of the subject. These queries all see the same things, whether static or dynamic.
  double penetration(const btCollisionObject** deepest = nullptr);
  SweepHit sweep(const Vec3& move);
  SweepHit trace(const Vec3& from, const Vec3& move,
                 bool meets_backs = true);  // A ray, which the subject does not stop.
  bool touching() const;                    // As of the last step.

  // Adds to the timeline. Contacts and penetration are added without asking.
  void note(const std::string& what);

 private:
  btRigidBody& add_rigid(btCollisionShape& shape, double volume, Motion motion, const Transform& pose,
                         Actor actor, const Transform& to_local);
  double nearest_contact() const;
  void record(double distance);
  void track(std::optional<size_t>& since, bool holds, const char* begins, const char* ends);

  struct Thing {
    std::unique_ptr<btRigidBody> rigid;
    Transform to_local;
  };

  double rate_;
  Recording* recording_;
  int steps_ = 0;
  std::optional<size_t> contact_event_;  // In the timeline, while the state lasts.
  std::optional<size_t> penetration_event_;

  btDefaultCollisionConfiguration configuration_;
  CloseDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  CloseDynamics world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<Thing> things_;
};

inline Vec3 position_of(const btRigidBody& rigid) {
  return from_bullet(rigid.getWorldTransform().getOrigin());
}
inline Transform moved_to(const Vec3& position) { return Transform(Eigen::Translation3d(position)); }

}  // namespace hullcheck::runtime
