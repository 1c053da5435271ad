#include "runtime/carry/paths.h"

namespace hullcheck::runtime {
namespace {

// Subdivides the path into one stance per step, so that no carrier exceeds walking speed and the prop does
// not exceed its turn rate.
std::vector<Stance> step_by_step(const std::vector<Stance>& path, double most_turn, double stride,
                                 const Carriers& carriers) {
  std::vector<Stance> steps{path.front()};
  for (const Stance& to : path) {
    const Stance from = steps.back();
    const double turn = std::remainder(to.heading - from.heading, 2 * std::numbers::pi);
    double parts = std::max({std::abs(turn) / most_turn, std::abs(to.tilt - from.tilt) / most_turn,
                             (to.position - from.position).norm() / stride});
    for (size_t carrier = 0; carrier < carriers.count(); ++carrier)
      parts = std::max(parts, (carriers.grip(carrier, to) - carriers.grip(carrier, from)).norm() / stride);
    const int count = static_cast<int>(std::ceil(parts - 1e-9));
    for (int part = 1; part <= count; ++part) {
      const double share = static_cast<double>(part) / count;
      steps.push_back({from.position + share * (to.position - from.position), from.heading + share * turn,
                       std::lerp(from.tilt, to.tilt, share)});
    }
  }
  return steps;
}

}  // namespace

std::vector<Stance> path_for(const Approach& approach, double length, const CarrySettings& settings) {
  constexpr int stances_a_leg = 12;
  constexpr double arm = 0.3;  // m; from the prop's end to the wall, while its carrier stands in the door
  // A full lift would tilt a short prop too steeply, so the tilt cap applies here too.
  const double tilt =
      approach.lifted ? std::min(std::asin(std::min(settings.lift / length, 1.0)), radians(settings.tilt_cap))
                      : 0;
  const double half = std::cos(tilt) * length / 2 + arm;
  const auto turned_about = [](const Vec3& pivot, double angle) {
    return Transform(moved_to(pivot) * Transform(rotation_about(up, radians(angle))) * moved_to(-pivot));
  };
  std::vector<Stance> path;
  for (int step = 0; step <= 3 * stances_a_leg; ++step) {
    const auto leg = [&](int number) {
      return std::clamp(static_cast<double>(step) / stances_a_leg - number, 0.0, 1.0);
    };
    const Transform lining_up = turned_about({half, 0, 0}, approach.turn * (1 - leg(0)));
    const Transform turning_off = turned_about({-half, 0, 0}, approach.turn * leg(2));
    path.push_back(stance_of(moved_to({half * (2 * leg(1) - 1), 0, 0}) * lining_up * turning_off));
    path.back().tilt = tilt;
  }
  return path;
}

Aperture doorway_for(const std::vector<Stance>& path, const Vec3& size, double clearance) {
  constexpr double depth = 0.15;  // m
  const double half = depth / 2 + clearance;
  Bounds swept;
  for (const Stance& stance : path) {
    const Polyhedron box = polyhedron_of(Box{stance.position, stance.pose().linear(), size});
    swept.extend(bounds_of(corners_of(clipped(clipped(box, {Vec3::UnitX(), half}), {-Vec3::UnitX(), half}))));
  }
  const Bounds clear = padded(swept, clearance);
  return {{-depth / 2, depth / 2}, {clear.min().y(), clear.max().y()}, {clear.min().z(), clear.max().z()}};
}

bool follow(const std::vector<Stance>& path, double finest_turn, const SimSettings& settings,
            Carriers& carriers, SweptProp& prop) {
  // The players give up after being held up for this long in total. Latency delays every stride, so it adds
  // to the time allowed.
  const double patience = 1 + 30 * settings.carry.latency;  // s
  constexpr double arrived = 0.05;                          // m
  const double stride = settings.carry.speed / settings.rate;
  const std::vector<Stance> steps = step_by_step(
      path, std::min(finest_turn, radians(settings.carry.turn_rate) / settings.rate), stride, carriers);
  size_t next = 0;
  for (int held_up = 0; held_up < patience * settings.rate;) {
    CarryInputs inputs;
    bool is_in_step = true;
    for (size_t carrier = 0; carrier < carriers.count(); ++carrier) {
      const Vec3 gap = carriers.grip(carrier, steps[next]) - carriers.position(carrier);
      is_in_step &= gap.norm() < 2 * stride;
      inputs.at(carrier) = {gap * (stride / std::max(gap.norm(), stride)) * settings.rate,
                            carriers.pitch_for(carrier, steps[next]), steps[next].heading};
    }
    carriers.step(inputs, prop);
    const bool is_last = next + 1 == steps.size();
    if (is_last && (prop.stance().position - steps.back().position).norm() < arrived) return true;
    if (is_in_step && !is_last) {
      ++next;
    } else {
      ++held_up;
    }
  }
  return false;
}

}  // namespace hullcheck::runtime
