#include "runtime/physics_world.h"

#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>

namespace hullcheck::runtime {
namespace {

constexpr double density = 400;  // kg/m³; wood

constexpr int subject_group = btBroadphaseProxy::DefaultFilter;
constexpr int scenery_group = btBroadphaseProxy::StaticFilter;

// Bullet's default pools take longer to set up than a cell takes to run. Small ones spill to the heap.
btDefaultCollisionConstructionInfo small_pools() {
  btDefaultCollisionConstructionInfo info;
  info.m_defaultMaxPersistentManifoldPoolSize = 16;
  info.m_defaultMaxCollisionAlgorithmPoolSize = 32;
  return info;
}

struct DeepestContact : btCollisionWorld::ContactResultCallback {
  const btCollisionObject* subject = nullptr;
  const btCollisionObject* other = nullptr;
  double distance = infinity;

  btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* a, int /*part*/,
                           int /*index*/, const btCollisionObjectWrapper* b, int /*part*/,
                           int /*index*/) override {
    if (point.getDistance() < distance) {
      distance = point.getDistance();
      other = (a->getCollisionObject() == subject ? b : a)->getCollisionObject();
    }
    return 0;
  }
};

}  // namespace

btPersistentManifold* CloseDispatcher::getNewManifold(const btCollisionObject* a,
                                                      const btCollisionObject* b) {
  btPersistentManifold* manifold = btCollisionDispatcher::getNewManifold(a, b);
  manifold->setContactBreakingThreshold(contact_reach);
  return manifold;
}

// Each body's bounds hold it where it is and where it is heading.
void CloseDynamics::updateAabbs() {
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

PhysicsWorld::PhysicsWorld(double rate, Recording* recording, const Vec3& gravity)
    : rate_(rate), recording_(recording), configuration_(small_pools()) {
  dispatcher_.setDispatcherFlags(0);
  world_.setGravity(to_bullet(gravity));
  world_.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;  // Overlap is undone without adding speed.
  world_.getDispatchInfo().m_deterministicOverlappingPairs = true;
  if (recording_ != nullptr) *recording_ = {.rate = rate};
}

PhysicsWorld::~PhysicsWorld() {
  for (auto thing = things_.rbegin(); thing != things_.rend(); ++thing)
    world_.removeRigidBody(thing->rigid.get());
}

btRigidBody& PhysicsWorld::add_rigid(btCollisionShape& shape, double volume, Motion motion,
                                     const Transform& pose, Actor actor, const Transform& to_local) {
  const double mass = motion == Motion::free ? density * volume : 0;
  btVector3 inertia(0, 0, 0);
  if (mass > 0) shape.calculateLocalInertia(mass, inertia);
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
  info.m_startWorldTransform = to_bullet(pose);
  info.m_friction = 0.8;
  const bool is_subject = things_.empty();
  btRigidBody& rigid = *things_.emplace_back(Thing{std::make_unique<btRigidBody>(info), to_local}).rigid;
  world_.addRigidBody(&rigid, is_subject ? subject_group : scenery_group,
                      is_subject ? scenery_group : subject_group);
  actor.poses = {pose * to_local};
  if (recording_ != nullptr) recording_->actors.push_back(std::move(actor));
  return rigid;
}

btRigidBody& PhysicsWorld::add(const BodyShape& shape, Motion motion, const std::optional<Transform>& pose) {
  btRigidBody& rigid =
      add_rigid(shape.compound(), shape.volume, shape.can_move() ? motion : Motion::fixed,
                pose.value_or(shape.to_local.inverse(Eigen::Isometry)), {.body = shape.body}, shape.to_local);
  // Bullet would take the inertia of the shape's bounding box.
  if (!rigid.isStaticObject()) {
    rigid.setMassProps(density * shape.volume, to_bullet(Vec3(density * shape.inertia)));
    rigid.updateInertiaTensor();
  }
  return rigid;
}

btRigidBody& PhysicsWorld::add_box(const Vec3& size, Motion motion, const Transform& pose) {
  shapes_.push_back(std::make_unique<btBoxShape>(to_bullet(Vec3(size / 2))));
  shapes_.back()->setMargin(collision_margin);
  return add_rigid(*shapes_.back(), size.prod(), motion, pose, {.size = size}, Transform::Identity());
}

btRigidBody& PhysicsWorld::add_ball(double radius, const Vec3& centre) {
  shapes_.push_back(std::make_unique<btSphereShape>(radius));
  return add_rigid(*shapes_.back(), 4 * std::pow(radius, 3), Motion::free, moved_to(centre),
                   {.size = Vec3::Constant(2 * radius)}, Transform::Identity());
}

btRigidBody& PhysicsWorld::add_capsule(double radius, double height, const Vec3& centre) {
  shapes_.push_back(std::make_unique<btCapsuleShape>(radius, std::max(height - 2 * radius, 0.0)));
  return add_rigid(*shapes_.back(), 3 * radius * radius * height, Motion::free, moved_to(centre),
                   {.size = {2 * radius, height, 2 * radius}}, Transform::Identity());
}

SweepHit PhysicsWorld::trace(const Vec3& from, const Vec3& move, bool meets_backs) {
  btCollisionWorld::ClosestRayResultCallback hit(to_bullet(from), to_bullet(Vec3(from + move)));
  hit.m_collisionFilterMask = scenery_group;
  if (!meets_backs) hit.m_flags |= btTriangleRaycastCallback::kF_FilterBackfaces;
  world_.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
  if (!hit.hasHit()) return {};
  return {hit.m_collisionObject, hit.m_closestHitFraction, from_bullet(hit.m_hitPointWorld),
          from_bullet(hit.m_hitNormalWorld)};
}

void PhysicsWorld::step(int parts) {
  for (int part = 0; part < parts; ++part) world_.stepSimulation(1 / (rate_ * parts), 0);
  ++steps_;
  if (recording_ != nullptr) record(nearest_contact());
}

void PhysicsWorld::place(const Transform& pose) {
  things_.front().rigid->setWorldTransform(to_bullet(pose));
  ++steps_;
  if (recording_ != nullptr) record(-penetration());
}

double PhysicsWorld::penetration(const btCollisionObject** deepest) {
  DeepestContact contact;
  contact.subject = things_.front().rigid.get();
  contact.m_collisionFilterMask = scenery_group;
  world_.contactTest(things_.front().rigid.get(), contact);
  if (deepest != nullptr) *deepest = contact.other;
  return -contact.distance;
}

SweepHit PhysicsWorld::sweep(const Vec3& move) {
  const btRigidBody& subject = *things_.front().rigid;
  SweepHit nearest;
  const auto sweep_part = [&](const btCollisionShape* part, const btTransform& from) {
    const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(move));
    btCollisionWorld::ClosestConvexResultCallback hit(from.getOrigin(), to.getOrigin());
    hit.m_collisionFilterMask = scenery_group;
    world_.convexSweepTest(static_cast<const btConvexShape*>(part), from, to, hit);
    if (hit.hasHit() && hit.m_closestHitFraction < nearest.fraction)
      nearest = {hit.m_hitCollisionObject, hit.m_closestHitFraction, from_bullet(hit.m_hitPointWorld),
                 from_bullet(hit.m_hitNormalWorld)};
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

double PhysicsWorld::nearest_contact() const {
  double nearest = infinity;
  for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
    for (int j = 0; j < manifold.getNumContacts(); ++j)
      nearest = std::min(nearest, manifold.getContactPoint(j).getDistance());
  }
  return nearest;
}

bool PhysicsWorld::touching() const { return nearest_contact() < infinity; }

void PhysicsWorld::note(const std::string& what) {
  if (recording_ != nullptr) recording_->timeline.push_back({steps_, steps_ / rate_, what});
}

void PhysicsWorld::track(std::optional<size_t>& since, bool holds, const char* begins, const char* ends) {
  if (holds != since.has_value()) {
    since = holds ? std::optional(recording_->timeline.size()) : std::nullopt;
    note(holds ? begins : ends);
  }
  if (since) ++recording_->timeline[*since].steps_lasted;
}

void PhysicsWorld::record(double distance) {
  track(contact_event_, distance < infinity, "contact entered", "contact left");
  track(penetration_event_, distance < -contact_skin, "penetration began", "freed");
  for (size_t i = 0; i < things_.size(); ++i) {
    if (i > 0 && things_[i].rigid->isStaticObject()) continue;
    recording_->actors[i].poses.push_back(from_bullet(things_[i].rigid->getWorldTransform()) *
                                          things_[i].to_local);
  }
}

}  // namespace hullcheck::runtime
