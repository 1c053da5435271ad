// The one or two players who carry a prop, and the target pose that they give it each step. They walk on a
// level floor and collide with nothing: only the leash limits them.
#pragma once

#include <deque>

#include "runtime/carry/swept_prop.h"

namespace hullcheck::runtime {

// What one player asks for in a step.
struct CarryInput {
  Vec3 walk = Vec3::Zero();  // m/s; zero while the player is idle
  double view_pitch = 0;     // Degrees, in whatever range the engine reports them.
  double view_heading = 0;   // Radians. Used only with a single carrier.
};
using CarryInputs = std::array<CarryInput, 2>;  // The rear carrier first, then the front one.

// Folds a pitch into -90..90 degrees. Looking 144° up is the same as looking 36° up and backwards.
double folded_pitch(double pitch);

// The walk input after the leash has faded its outward part, for a carrier who is `offset` from the grip.
Vec3 leashed(const Vec3& walk, const Vec3& offset, const CarrySettings& settings);

// How far a towed carrier lags behind the grip, in metres. If that is inside the arrival radius, the tow
// keeps stopping and starting.
inline double tow_lag(const CarrySettings& settings) { return settings.speed * settings.tow_ramp; }

class Carriers {
 public:
  // `length` is the prop's length from grip to grip.
  Carriers(const SimSettings& settings, size_t count, double length, const Stance& start);

  // Moves the carriers, and then the prop.
  void step(const CarryInputs& inputs, SweptProp& prop);

  size_t count() const { return count_; }
  const Vec3& position(size_t carrier) const { return positions_.at(carrier); }
  // The point on the floor where the carrier should stand.
  Vec3 grip(size_t carrier, const Stance& stance) const;
  // The view pitch that holds the carrier's end at the stance's height.
  double pitch_for(size_t carrier, const Stance& stance) const;

  int tows_started = 0;
  // The furthest that a carrier or the prop jumped on the client's screen after a snag, in metres.
  double largest_correction = 0;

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
  double direction_;  // The heading of a single carrier's body.
  double distance_;   // From a single carrier to the prop's target.

  size_t steps_behind_;         // The latency, in steps.
  std::deque<Stance> history_;  // The prop's last poses, oldest first.
  // How far the server clamped a carrier, for each step that has not yet reached the client.
  std::deque<double> clamps_;
  std::optional<size_t> since_snag_;  // Steps.
};

}  // namespace hullcheck::runtime
