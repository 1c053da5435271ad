#include "runtime/physics/thing.h"

namespace hullcheck::runtime {

Transform Thing::pose() const { return from_bullet(state_->rigid.getWorldTransform()); }
Vec3 Thing::velocity() const { return from_bullet(state_->rigid.getLinearVelocity()); }
Vec3 Thing::spin() const { return from_bullet(state_->rigid.getAngularVelocity()); }

double Thing::lowest_point() const {
  double lowest = infinity;
  const auto& compound = *static_cast<const btCompoundShape*>(state_->rigid.getCollisionShape());
  for (int i = 0; i < compound.getNumChildShapes(); ++i) {
    const btTransform place = state_->rigid.getWorldTransform() * compound.getChildTransform(i);
    const auto& part = *static_cast<const btConvexShape*>(compound.getChildShape(i));
    lowest =
        std::min(lowest, place(part.localGetSupportingVertex(btVector3(0, -1, 0) * place.getBasis())).y());
  }
  return lowest;
}

void Thing::set_velocity(const Vec3& velocity) const { state_->rigid.setLinearVelocity(to_bullet(velocity)); }
void Thing::set_spin(const Vec3& spin) const { state_->rigid.setAngularVelocity(to_bullet(spin)); }
void Thing::set_friction(double friction) const { state_->rigid.setFriction(friction); }
void Thing::put_to_sleep() const { state_->rigid.setActivationState(ISLAND_SLEEPING); }
void Thing::list_faces() const { list_faces_of(*state_->rigid.getCollisionShape()); }

void Thing::limit_moving(const Vec3& freedom) const {
  // Bullet treats a body that cannot move at all as static, and skips its contacts.
  constexpr double next_to_none = 1e-3;
  state_->rigid.setLinearFactor(to_bullet(freedom.isZero() ? Vec3::Constant(next_to_none) : freedom));
}

void Thing::limit_turning(const Vec3& freedom) const { state_->rigid.setAngularFactor(to_bullet(freedom)); }

}  // namespace hullcheck::runtime
