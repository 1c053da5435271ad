// Dropping a body onto a thin floor, as both `drop` and `carry` do.
#pragma once

#include "runtime/scenario.h"

namespace hullcheck::runtime {

constexpr double floor_thickness = 0.04;  // m
constexpr double release_height = 1;      // m; of the body's lowest point

struct Release {
  Mat3 tilt = Mat3::Identity();  // Relative to the body's authored pose.
  double rate = 60;
  double phase = 0;
  bool with_ccd = false;
};

class Dropped {
 public:
  explicit Dropped(const Stage& stage);

  // Whether the body ends up below the floor, or with a slender part stuck through it.
  bool falls_through(const Release& release, Recording* recording) const;

 private:
  BodyShape shape_;
  bool can_be_caught_;
};

// Explains why only CCD can keep the body from going through the floor. Empty if a better collider might.
std::string why_landing_is_left_to_ccd(const Stage& stage);

}  // namespace hullcheck::runtime
