#include "runtime/carry/swept_prop.h"

namespace hullcheck::runtime {

Transform Stance::pose() const {
  return moved_to(position) * Transform(rotation_about(up, heading) * rotation_about(Vec3::UnitZ(), tilt));
}

Stance stance_of(const Transform& pose) {
  const Vec3 along = pose.linear().col(0);
  return {pose.translation(), std::atan2(-along.z(), along.x()), std::asin(std::clamp(along.y(), -1.0, 1.0))};
}

SweptProp::SweptProp(PhysicsWorld& world, const CarrySettings& settings, double radius, const Stance& start)
    : world_(world), settings_(settings), radius_(radius), stance_(start) {}

// The release valve: lifts a penetrating prop in small steps until it is clear. Returns the lift, which is 0
// if the prop is already clear, or nothing if no allowed lift frees it.
std::optional<double> SweptProp::lift_that_frees(const Stance& stance) {
  world_.hold(stance.pose());
  if (world_.penetration() <= contact_skin) return 0;
  for (int step = 1; step <= settings_.valve_steps; ++step) {
    const double lift = step * settings_.valve_step;
    world_.hold(moved_to(lift * up) * stance.pose());
    if (world_.penetration() > 0) continue;
    world_.note("lifted by the valve");
    valve_lift = std::max(valve_lift, lift);
    return lift;
  }
  return std::nullopt;
}

// Rotation is not swept, so a thin prop can be clear before and after a turn and still have crossed
// something. This samples the poses in between. A crossing reverses the contact normal between entry and
// exit, whereas a corner that only grazes something does not.
void SweptProp::look_between(const Stance& from, const Stance& to) {
  constexpr double finest = 0.01;    // m; of travel at the prop's tip
  constexpr double opposite = -0.7;  // The cosine of 135°.
  const double turn = std::remainder(to.heading - from.heading, 2 * std::numbers::pi);
  const int parts = static_cast<int>(radius_ * std::hypot(turn, to.tilt - from.tilt) / finest);
  std::optional<Contact> entry;
  for (int part = 1; part < parts && !passed_through; ++part) {
    const double share = static_cast<double>(part) / parts;
    world_.hold(
        Stance{to.position, from.heading + share * turn, std::lerp(from.tilt, to.tilt, share)}.pose());
    const Contact overlap = world_.deepest_contact();
    if (overlap.depth <= 0) continue;
    if (!entry) entry = overlap;
    if (entry->normal.dot(overlap.normal) > opposite) continue;
    passed_through = entry;
    world_.note("tunnelled");
  }
}

// A turn that would leave the prop in penetration is refused.
void SweptProp::turn_towards(const Stance& target) {
  const Stance turned{stance_.position, target.heading, target.tilt};
  if (turned.heading == stance_.heading && turned.tilt == stance_.tilt) return;
  const std::optional<double> lift = lift_that_frees(turned);
  if (!lift) {
    world_.hold(turned.pose());
    const Contact overlap = world_.deepest_contact();
    blocked_by = Hit{.point = overlap.point, .body = overlap.body};
    return;
  }
  if (*lift == 0) look_between(stance_, turned);
  stance_ = turned;
  stance_.position.y() += *lift;
}

// The prop slides along whatever it hits.
void SweptProp::sweep_towards(const Vec3& target) {
  constexpr int most_slides = 3;
  constexpr double standoff = 1e-3;  // m; a sweep that starts in contact would be stopped at once
  Vec3 move = target - stance_.position;
  for (int slide = 0; slide < most_slides && move.norm() > 1e-6; ++slide) {
    world_.hold(stance_.pose());
    const std::optional<Hit> hit = world_.sweep(move);
    stance_.position += (hit ? hit->fraction : 1) * move;
    if (!hit) return;
    blocked_by = hit;
    move *= 1 - hit->fraction;
    move += (standoff - std::min(move.dot(hit->normal), 0.0)) * hit->normal;
  }
}

void SweptProp::move_towards(const Stance& target) {
  blocked_by.reset();
  const std::optional<double> lift = lift_that_frees(stance_);
  if (lift != 0 && valve_contact.depth < 0) {
    world_.hold(stance_.pose());
    valve_contact = world_.deepest_contact();
  }
  if (!lift && !is_frozen) world_.note("move refused");
  is_frozen = !lift;
  if (lift) {
    stance_.position.y() += *lift;
    turn_towards(target);
    sweep_towards(target.position);
  }
  world_.place(stance_.pose());
}

}  // namespace hullcheck::runtime
