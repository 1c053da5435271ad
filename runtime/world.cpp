#include "runtime/world.h"

namespace hullcheck::runtime {
namespace {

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

World::World(double rate, Recording* recording, const Vec3& gravity)
    : rate_(rate), recording_(recording), configuration_(small_pools()) {
  // By default Bullet brakes hulls, but not boxes, 2 cm before they touch, which would hide a thin one.
  gContactBreakingThreshold = 5e-4;
  dispatcher_.setDispatcherFlags(0);
  world_.setGravity(to_bullet(gravity));
  world_.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;  // Overlap is undone without adding speed.
  world_.getDispatchInfo().m_deterministicOverlappingPairs = true;
  if (recording_ != nullptr) *recording_ = {.rate = rate};
}

World::~World() {
  for (auto thing = things_.rbegin(); thing != things_.rend(); ++thing)
    world_.removeRigidBody(thing->rigid.get());
}

btRigidBody& World::add_rigid(btCollisionShape& shape, double volume, Motion motion, const Transform& pose,
                              Actor actor, const Transform& to_local) {
  constexpr double density = 400;  // kg/m³; wood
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

btRigidBody& World::add(const BodyShape& shape, Motion motion, const std::optional<Transform>& pose) {
  return add_rigid(shape.compound(), shape.volume, shape.can_move() ? motion : Motion::fixed,
                   pose.value_or(shape.to_local.inverse(Eigen::Isometry)), {.body = shape.body},
                   shape.to_local);
}

btRigidBody& World::add_box(const Vec3& size, Motion motion, const Transform& pose) {
  shapes_.push_back(std::make_unique<btBoxShape>(to_bullet(Vec3(size / 2))));
  shapes_.back()->setMargin(collision_margin);
  return add_rigid(*shapes_.back(), size.prod(), motion, pose, {.size = size}, Transform::Identity());
}

btRigidBody& World::add_ball(double radius, const Vec3& centre) {
  shapes_.push_back(std::make_unique<btSphereShape>(radius));
  return add_rigid(*shapes_.back(), 4 * std::pow(radius, 3), Motion::free, moved_to(centre),
                   {.size = Vec3::Constant(2 * radius)}, Transform::Identity());
}

void World::step(int parts) {
  for (int part = 0; part < parts; ++part) world_.stepSimulation(1 / (rate_ * parts), 0);
  ++steps_;
  if (recording_ != nullptr) record(nearest_contact());
}

void World::place(const Transform& pose) {
  things_.front().rigid->setWorldTransform(to_bullet(pose));
  ++steps_;
  if (recording_ != nullptr) record(-penetration());
}

double World::penetration(const btCollisionObject** deepest) {
  DeepestContact contact;
  contact.subject = things_.front().rigid.get();
  contact.m_collisionFilterMask = scenery_group;
  world_.contactTest(things_.front().rigid.get(), contact);
  if (deepest != nullptr) *deepest = contact.other;
  return -contact.distance;
}

SweepHit World::sweep(const Vec3& move) {
  const btRigidBody& subject = *things_.front().rigid;
  SweepHit nearest;
  const auto sweep_part = [&](const btCollisionShape* part, const btTransform& from) {
    const btTransform to(from.getBasis(), from.getOrigin() + to_bullet(move));
    btCollisionWorld::ClosestConvexResultCallback hit(from.getOrigin(), to.getOrigin());
    hit.m_collisionFilterMask = scenery_group;
    world_.convexSweepTest(static_cast<const btConvexShape*>(part), from, to, hit);
    if (hit.hasHit() && hit.m_closestHitFraction < nearest.fraction)
      nearest = {hit.m_hitCollisionObject, hit.m_closestHitFraction};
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

double World::nearest_contact() const {
  double nearest = infinity;
  for (int i = 0; i < dispatcher_.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(i);
    for (int j = 0; j < manifold.getNumContacts(); ++j)
      nearest = std::min(nearest, manifold.getContactPoint(j).getDistance());
  }
  return nearest;
}

bool World::touching() const { return nearest_contact() < infinity; }

void World::note(const std::string& what) {
  if (recording_ != nullptr) recording_->timeline.push_back({steps_, steps_ / rate_, what});
}

void World::track(std::optional<size_t>& since, bool holds, const char* begins, const char* ends) {
  if (holds != since.has_value()) {
    since = holds ? std::optional(recording_->timeline.size()) : std::nullopt;
    note(holds ? begins : ends);
  }
  if (since) ++recording_->timeline[*since].steps_lasted;
}

void World::record(double distance) {
  track(contact_event_, distance < infinity, "contact entered", "contact left");
  track(penetration_event_, distance < -contact_skin, "penetration began", "freed");
  for (size_t i = 0; i < things_.size(); ++i) {
    if (i > 0 && things_[i].rigid->isStaticObject()) continue;
    recording_->actors[i].poses.push_back(from_bullet(things_[i].rigid->getWorldTransform()) *
                                          things_[i].to_local);
  }
}

}  // namespace hullcheck::runtime
