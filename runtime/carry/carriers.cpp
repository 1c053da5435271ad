#include "runtime/carry/carriers.h"

#include <numeric>

namespace hullcheck::runtime {
namespace {

Vec3 on_the_floor(const Vec3& point) { return {point.x(), 0, point.z()}; }

double heading_of(const Vec3& direction) { return std::atan2(-direction.z(), direction.x()); }

// The angle nearest to `wanted` that is at most `most` away from `from`.
double turned_towards(double from, double wanted, double most) {
  return from + std::clamp(std::remainder(wanted - from, 2 * std::numbers::pi), -most, most);
}

}  // namespace

double folded_pitch(double pitch) { return degrees(std::asin(std::sin(radians(pitch)))); }

Vec3 leashed(const Vec3& walk, const Vec3& offset, const CarrySettings& settings) {
  const double beyond = offset.norm() - settings.leash;
  if (beyond <= 0) return walk;
  const Vec3 outward = offset.normalized();
  const double faded = beyond >= settings.shoulder ? 1 : beyond / settings.shoulder;
  return walk - faded * std::max(walk.dot(outward), 0.0) * outward;
}

Carriers::Carriers(const SimSettings& settings, size_t count, double length, const Stance& start)
    : settings_(settings.carry),
      step_time_(1 / settings.rate),
      count_(count),
      length_(length),
      // A long prop is held further away, so that it does not pass through its carrier.
      reach_(std::max(settings.carry.reach, length / 2 + settings.character.radius)),
      rest_height_(start.position.y() - (count == 2 ? length / 2 * std::abs(std::sin(start.tilt)) : 0)),
      positions_{grip(0, start), grip(1, start)},
      direction_(start.heading),
      distance_(reach_),
      steps_behind_(static_cast<size_t>(std::lround(settings.carry.latency * settings.rate))) {}

Vec3 Carriers::grip(size_t carrier, const Stance& stance) const {
  const double ahead = count_ == 1 ? -reach_ : (carrier == 0 ? -0.5 : 0.5) * length_ * std::cos(stance.tilt);
  return on_the_floor(stance.position) + ahead * stance.forward();
}

double Carriers::pitch_for(size_t carrier, const Stance& stance) const {
  const double end = count_ == 1 ? 0 : (carrier == 0 ? -0.5 : 0.5) * length_ * std::sin(stance.tilt);
  const double wanted = (stance.position.y() + end - rest_height_) / settings_.lift * settings_.pitch_limit;
  return std::clamp(wanted, -90.0, 90.0);
}

double Carriers::height_for(const CarryInput& input) const {
  const double pitch =
      std::clamp(folded_pitch(input.view_pitch), -settings_.pitch_limit, settings_.pitch_limit);
  return rest_height_ + settings_.lift * pitch / settings_.pitch_limit;
}

// The prop's pose as the client sees it: one round trip old, and extrapolated at the velocity that it had
// then. The server measures the leash and the tow from the same pose, so that server and client agree.
Stance Carriers::replicated(const Stance& now) {
  if (history_.empty()) history_.assign(steps_behind_ + 2, now);
  history_.pop_front();
  history_.push_back(now);
  Stance basis = history_[1];
  // Cap the extrapolation at walking speed: a prop that slips free jumps, and the jump is not its velocity.
  const Vec3 stride = history_[1].position - history_[0].position;
  const double longest = settings_.speed * step_time_;
  basis.position += static_cast<double>(steps_behind_) * longest / std::max(stride.norm(), longest) * stride;
  return basis;
}

void Carriers::walk(size_t carrier, const CarryInput& input, const Stance& basis) {
  Vec3& position = positions_.at(carrier);
  bool& is_towed = is_towed_.at(carrier);
  const Vec3 offset = position - grip(carrier, basis);
  if (!input.walk.isZero() || count_ == 1) {
    is_towed = false;
    position += step_time_ * leashed(input.walk, offset, settings_);
    return;
  }
  if (!is_towed && offset.norm() > settings_.leash) ++tows_started;
  is_towed = offset.norm() > (is_towed ? settings_.arrival_radius : settings_.leash);
  if (is_towed) position -= offset * std::min(step_time_ / settings_.tow_ramp, 1.0);
}

// The camera leads the carrier's body, and the body leads the prop. Direction and distance are blended
// separately, so that the prop moves round its carrier on an arc and never passes through the carrier.
Stance Carriers::target_of_one(const CarryInput& input, const Stance& now) {
  const Vec3 to_prop = on_the_floor(now.position) - positions_[0];
  direction_ = turned_towards(direction_, input.view_heading, radians(settings_.turn_rate) * step_time_);
  direction_ = turned_towards(heading_of(to_prop), direction_, radians(settings_.lead));
  distance_ += (reach_ - distance_) * std::min(step_time_ / settings_.ease_time, 1.0);
  // A prop that was blocked catches up no faster than the turn rate.
  return {positions_[0] + distance_ * Stance{.heading = direction_}.forward() + height_for(input) * up,
          turned_towards(now.heading, direction_, radians(settings_.turn_rate) * step_time_), now.tilt};
}

// The prop points from the rear carrier to the front one. Its target is a weighted mean of the positions that
// the two carriers imply. A walking carrier has more weight, so a standing carrier acts as the pivot.
Stance Carriers::target_of_two(const CarryInputs& inputs, const Stance& now) const {
  const double rear = height_for(inputs[0]);
  const double front = height_for(inputs[1]);
  Stance target{(rear + front) / 2 * up,
                turned_towards(now.heading, heading_of(positions_[1] - positions_[0]),
                               radians(settings_.turn_rate) * step_time_),
                std::asin(std::clamp((front - rear) / length_, -1.0, 1.0))};
  if (std::abs(target.tilt) > radians(settings_.tilt_cap) + 1e-9) {
    target.position.y() = now.position.y();
    target.tilt = now.tilt;
  }
  const bool rear_walks = !inputs[0].walk.isZero();
  const bool front_walks = !inputs[1].walk.isZero();
  const double front_weight = rear_walks == front_walks ? 0.5
                              : front_walks             ? settings_.walker_weight
                                                        : 1 - settings_.walker_weight;
  target.position += (1 - front_weight) * (positions_[0] - grip(0, target)) +
                     front_weight * (positions_[1] - grip(1, target));
  return target;
}

// Only the server knows the prop's true pose. It clamps each carrier to within `leash + shoulder` of the
// grip. The client has predicted ahead, and is corrected one round trip later.
void Carriers::correct(const SweptProp& prop, const Stance& basis) {
  double clamped = 0;
  for (size_t carrier = 0; carrier < count_; ++carrier) {
    const Vec3 offset = positions_.at(carrier) - grip(carrier, prop.stance());
    const double beyond = offset.norm() - settings_.leash - settings_.shoulder;
    if (beyond <= 0) continue;
    positions_.at(carrier) -= beyond * offset.normalized();
    clamped = std::max(clamped, beyond);
  }
  clamps_.push_back(clamped);
  if (clamps_.size() > steps_behind_) clamps_.pop_front();
  if (prop.blocked_by) since_snag_ = 0;
  if (!since_snag_ || ++*since_snag_ > steps_behind_ + 1) return;
  largest_correction = std::max({largest_correction, std::accumulate(clamps_.begin(), clamps_.end(), 0.0),
                                 (basis.position - history_.back().position).norm()});
}

void Carriers::step(const CarryInputs& inputs, SweptProp& prop) {
  const Stance basis = replicated(prop.stance());
  for (size_t carrier = 0; carrier < count_; ++carrier) walk(carrier, inputs.at(carrier), basis);
  prop.move_towards(count_ == 1 ? target_of_one(inputs[0], prop.stance())
                                : target_of_two(inputs, prop.stance()));
  // After a snag the prop eases back to its reach, from wherever it was stopped.
  if (prop.blocked_by) distance_ = (on_the_floor(prop.stance().position) - positions_[0]).norm();
  correct(prop, basis);
}

}  // namespace hullcheck::runtime
