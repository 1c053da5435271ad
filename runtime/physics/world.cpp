#include "runtime/physics/world.h"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

#include <deque>

#include "runtime/physics/thing.h"

namespace hullcheck::runtime {
namespace {

constexpr double density = 400;  // kg/m³; wood

constexpr int subject_group = btBroadphaseProxy::DefaultFilter;
constexpr int scenery_group = btBroadphaseProxy::StaticFilter;

// Bullet's default pools take longer to set up than a trial takes to run. Small ones spill to the heap.
btDefaultCollisionConstructionInfo small_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = 16;
  info.m_defaultMaxCollisionAlgorithmPoolSize = 32;
  return info;
}

std::optional<size_t> body_of(const btCollisionObject* object) {
  return static_cast<const Thing::State*>(object->getUserPointer())->body;
}

struct DeepestContact : btCollisionWorld::ContactResultCallback {
  const btCollisionObject* subject = nullptr;
  Contact deepest;

  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*part*/,
                           int /*index*/, const btCollisionObjectWrapper* b, int /*part*/,
                           int /*index*/) override {
    if (-point.getDistance() > deepest.depth) {
      const bool is_first = a->getCollisionObject() == subject;
      deepest = {-point.getDistance(), from_bullet((point.m_positionWorldOnA + point.m_positionWorldOnB) / 2),
                 body_of((is_first ? b : a)->getCollisionObject()),
                 (is_first ? 1 : -1) * from_bullet(point.m_normalWorldOnB)};
    }
    return 0;
  }
};

}  // namespace

// By default Bullet starts to slow hulls, but not boxes, 2 cm before they touch, which would hide a hull that
// is too thin. Bullet's setting for that distance is a global, shared with any program that links hullcheck.
// The two classes below apply a shorter distance without changing the global.
constexpr double contact_reach = 5e-4;  // m

struct CloseDispatcher : btCollisionDispatcher {
  using btCollisionDispatcher::btCollisionDispatcher;

  btPersistentManifold* getNewManifold(const btCollisionObject* a, const btCollisionObject* b) override {
    btPersistentManifold* manifold = btCollisionDispatcher::getNewManifold(a, b);
    manifold->setContactBreakingThreshold(contact_reach);
    return manifold;
  }
};

struct CloseDynamics : btDiscreteDynamicsWorld {
  using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

  // Each body's AABB covers both its current pose and its predicted pose.
  void updateAabbs() override {
    for (int i = 0; i < m_collisionObjects.size(); ++i) {
      btCollisionObject& object = *m_collisionObjects[i];
      const auto bounds_at = [&](const btTransform& pose) {
        btVector3 low;
        btVector3 high;
        object.getCollisionShape()->getAabb(pose, low, high);
        return padded(Bounds(from_bullet(low), from_bullet(high)), contact_reach);
      };
      Bounds bounds = bounds_at(object.getWorldTransform());
      if (!object.isStaticOrKinematicObject())
        bounds.extend(bounds_at(object.getInterpolationWorldTransform()));
      getBroadphase()->setAabb(object.getBroadphaseHandle(), to_bullet(bounds.min()), to_bullet(bounds.max()),
                               getDispatcher());
    }
  }
};

struct PhysicsWorld::Engine {
  double rate = 0;
  Recording* recording = nullptr;
  int steps = 0;
  std::optional<size_t> contact_event{};  // An index into the timeline, while the state lasts.
  std::optional<size_t> penetration_event{};

  btDefaultCollisionConfiguration configuration{small_pools()};
  CloseDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  CloseDynamics world{&dispatcher, &broadphase, &solver, &configuration};
  std::vector<std::unique_ptr<btCollisionShape>> shapes;
  std::deque<Thing::State> things;

  btRigidBody& subject() { return things.front().rigid; }

  Thing::State& add(btCollisionShape& shape, double volume, Motion motion, const Transform& pose, Actor actor,
                    const Transform& to_local = Transform::Identity()) {
    const double mass = motion == Motion::free ? density * volume : 0;
    btVector3 inertia(0, 0, 0);
    if (mass > 0) shape.calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
    info.m_startWorldTransform = to_bullet(pose);
    info.m_friction = 0.8;
    const bool is_subject = things.empty();
    things.push_back({btRigidBody(info), to_local, actor.body});
    Thing::State& thing = things.back();
    thing.rigid.setUserPointer(&thing);
    world.addRigidBody(&thing.rigid, is_subject ? subject_group : scenery_group,
                       is_subject ? scenery_group : subject_group);
    actor.poses = {pose * to_local};
    if (recording != nullptr) recording->actors.push_back(std::move(actor));
    return thing;
  }

  double nearest_contact() const {
    double nearest = infinity;
    for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
      const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
      for (int j = 0; j < manifold.getNumContacts(); ++j)
        nearest = std::min(nearest, manifold.getContactPoint(j).getDistance());
    }
    return nearest;
  }

  void note(const std::string& what) const {
    if (recording != nullptr) recording->timeline.push_back({steps, steps / rate, what});
  }

  void track(std::optional<size_t>& since, bool holds, const char* begins, const char* ends) const {
    if (holds != since.has_value()) {
      since = holds ? std::optional(recording->timeline.size()) : std::nullopt;
      note(holds ? begins : ends);
    }
    if (since) ++recording->timeline[*since].steps_lasted;
  }

  void record(double distance) {
    track(contact_event, distance < infinity, "contact entered", "contact left");
    track(penetration_event, distance < -contact_skin, "penetration began", "freed");
    for (size_t i = 0; i < things.size(); ++i) {
      if (i > 0 && things[i].rigid.isStaticObject()) continue;
      recording->actors[i].poses.push_back(from_bullet(things[i].rigid.getWorldTransform()) *
                                           things[i].to_local);
    }
  }
};

PhysicsWorld::PhysicsWorld(double rate, Recording* recording, const Vec3& acceleration)
    : engine_(std::make_unique<Engine>()) {
  engine_->rate = rate;
  engine_->recording = recording;
  engine_->dispatcher.setDispatcherFlags(0);
  CloseDynamics& world = engine_->world;
  world.setGravity(to_bullet(acceleration));
  world.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;  // Overlap is undone without adding speed.
  world.getDispatchInfo().m_deterministicOverlappingPairs = true;
  if (recording != nullptr) *recording = {.rate = rate};
}

PhysicsWorld::~PhysicsWorld() {
  for (auto thing = engine_->things.rbegin(); thing != engine_->things.rend(); ++thing)
    engine_->world.removeRigidBody(&thing->rigid);
}

Thing PhysicsWorld::add(const BodyShape& shape, Motion motion, const std::optional<Transform>& pose) {
  Thing::State& thing =
      engine_->add(shape.parts().compound, shape.volume, shape.can_move() ? motion : Motion::fixed,
                   pose.value_or(shape.authored_pose()), {.body = shape.body}, shape.to_local);
  // Set the true inertia: Bullet would use that of the shape's bounding box.
  if (!thing.rigid.isStaticObject()) {
    thing.rigid.setMassProps(density * shape.volume, to_bullet(Vec3(density * shape.inertia)));
    thing.rigid.updateInertiaTensor();
  }
  return Thing(thing);
}

Thing PhysicsWorld::add_box(const Vec3& size, Motion motion, const Transform& pose) {
  btCollisionShape& box =
      *engine_->shapes.emplace_back(std::make_unique<btBoxShape>(to_bullet(Vec3(size / 2))));
  box.setMargin(collision_margin);
  return Thing(engine_->add(box, size.prod(), motion, pose, {.size = size}));
}

Thing PhysicsWorld::add_ball(double radius, const Vec3& centre) {
  btCollisionShape& ball = *engine_->shapes.emplace_back(std::make_unique<btSphereShape>(radius));
  return Thing(engine_->add(ball, 4 * std::pow(radius, 3), Motion::free, moved_to(centre),
                            {.size = Vec3::Constant(2 * radius)}));
}

Thing PhysicsWorld::add_capsule(double radius, double height, const Vec3& centre) {
  btCollisionShape& capsule = *engine_->shapes.emplace_back(
      std::make_unique<btCapsuleShape>(radius, std::max(height - 2 * radius, 0.0)));
  return Thing(engine_->add(capsule, 3 * radius * radius * height, Motion::free, moved_to(centre),
                            {.size = {2 * radius, height, 2 * radius}}));
}

void PhysicsWorld::step(int parts) {
  for (int part = 0; part < parts; ++part) engine_->world.stepSimulation(1 / (engine_->rate * parts), 0);
  ++engine_->steps;
  if (engine_->recording != nullptr) engine_->record(engine_->nearest_contact());
}

void PhysicsWorld::hold(const Transform& pose) { engine_->subject().setWorldTransform(to_bullet(pose)); }

void PhysicsWorld::place(const Transform& pose) {
  hold(pose);
  ++engine_->steps;
  if (engine_->recording != nullptr) engine_->record(-penetration());
}

Contact PhysicsWorld::deepest_contact() {
  DeepestContact search;
  search.subject = &engine_->subject();
  search.m_collisionFilterMask = scenery_group;
  engine_->world.contactTest(&engine_->subject(), search);
  return search.deepest;
}

std::optional<Hit> PhysicsWorld::sweep(const Vec3& move) {
  const btRigidBody& subject = engine_->subject();
  std::optional<Hit> nearest;
  const auto sweep_part = [&](const btCollisionShape* part, const btTransform& from) {
    const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(move));
    btCollisionWorld::ClosestConvexResultCallback hit(from.getOrigin(), to.getOrigin());
    hit.m_collisionFilterMask = scenery_group;
    engine_->world.convexSweepTest(static_cast<const btConvexShape*>(part), from, to, hit);
    if (hit.hasHit() && (!nearest || hit.m_closestHitFraction < nearest->fraction))
      nearest = {hit.m_closestHitFraction, from_bullet(hit.m_hitPointWorld),
                 from_bullet(hit.m_hitNormalWorld), body_of(hit.m_hitCollisionObject)};
  };
  if (subject.getCollisionShape()->isConvex()) {
    sweep_part(subject.getCollisionShape(), subject.getWorldTransform());
    return nearest;
  }
  const auto& compound = *static_cast<const btCompoundShape*>(subject.getCollisionShape());
  for (int i = 0; i < compound.getNumChildShapes(); ++i)
    sweep_part(compound.getChildShape(i), subject.getWorldTransform() * compound.getChildTransform(i));
  return nearest;
}

bool PhysicsWorld::touching() const { return engine_->nearest_contact() < infinity; }

std::optional<Hit> PhysicsWorld::trace(const Vec3& from, const Vec3& move, bool meets_backs) {
  btCollisionWorld::ClosestRayResultCallback hit(to_bullet(from), to_bullet(Vec3(from + move)));
  hit.m_collisionFilterMask = scenery_group;
  if (!meets_backs) hit.m_flags |= btTriangleRaycastCallback::kF_FilterBackfaces;
  engine_->world.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
  if (!hit.hasHit()) return std::nullopt;
  return Hit{hit.m_closestHitFraction, from_bullet(hit.m_hitPointWorld), from_bullet(hit.m_hitNormalWorld),
             body_of(hit.m_collisionObject)};
}

void PhysicsWorld::note(const std::string& what) { engine_->note(what); }

}  // namespace hullcheck::runtime
