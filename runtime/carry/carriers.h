// The one or two people who carry a prop, and the target that they give it each step. They walk on a level
// floor, and nothing stops them but the leash.
#pragma once

#include <deque>

#include "runtime/carry/swept_prop.h"

namespace hullcheck::runtime {

// What one player asks for in a step.
struct CarryInput {
  Vec3 walk = Vec3::Zero();  // m/s; zero while the player is idle
  double view_pitch = 0;     // Degrees, in whatever range the engine reports them.
  double view_heading = 0;   // Radians. Only a single carrier's counts.
};
using CarryInputs = std::array<CarryInput, 2>;  // The rear carrier's, then the front one's.

// Into -90..90. Looking 144° up is looking 36° up, and backwards.
double folded_pitch(double pitch);

// What is left of an input for a carrier who is `offset` from the grip.
Vec3 leashed(const Vec3& walk, const Vec3& offset, const CarrySettings& settings);

// A towed carrier keeps arriving and being towed again if this is inside the arrival radius.
inline double tow_lag(const CarrySettings& settings) { return settings.speed * settings.tow_ramp; }

class Carriers {
 public:
  // `length` is the prop's, from grip to grip.
  Carriers(const SimSettings& settings, size_t count, double length, const Stance& start);

  // Moves the carriers, and then the prop.
  void step(const CarryInputs& inputs, SweptProp& prop);

  size_t count() const { return count_; }
  const Vec3& position(size_t carrier) const { return positions_.at(carrier); }
  Vec3 grip(size_t carrier, const Stance& stance) const;         // On the floor: where the carrier belongs.
  double pitch_for(size_t carrier, const Stance& stance) const;  // The view that holds it at that height.

  int tows_started = 0;
  double largest_correction = 0;  // m; of a carrier or of the prop, on the client's screen, after a snag

 private:
  Stance replicated(const Stance& now);
  void walk(size_t carrier, const CarryInput& input, const Stance& basis);
  void correct(const SweptProp& prop, const Stance& basis);
  double height_for(const CarryInput& input) const;
  Stance target_of_one(const CarryInput& input, const Stance& now);
  Stance target_of_two(const CarryInputs& inputs, const Stance& now) const;

  const CarrySettings& settings_;
  double step_time_;
  size_t count_;
  double length_;
  double reach_;
  double rest_height_;
  std::array<Vec3, 2> positions_;
  std::array<bool, 2> is_towed_{};
  double direction_;  // Of a single carrier's body.
  double distance_;   // From a single carrier to the prop's target.

  size_t steps_behind_;         // The latency, in steps.
  std::deque<Stance> history_;  // The prop's last poses, oldest first.
  std::deque<double>
      clamps_;  // How far the server moved a carrier in each step that the client has yet to hear of.
  std::optional<size_t> since_snag_;  // Steps.
};

}  // namespace hullcheck::runtime
