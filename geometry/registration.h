// Finds the translation, rotation, mirror or scale that aligns misplaced collision with its art.
#pragma once

#include "geometry/mismatch.h"

namespace hullcheck {

struct Registration {
  Transform move = Transform::Identity();
  double scale = 1;
  bool is_unit_factor = false;  // The scale is the ratio of two units of length.
  double turn = 0;              // Radians; 0 for a mirror.
  bool is_mirror = false;
  double shift = 0;  // How far the collision's centre moves.

  Box frame;               // The art's box, along the axes that were used for the alignment.
  double bare = 0;         // The mean gap from the art to the collision, after the move.
  double covered = 0;      // The share of the art that is on or in the collision, after the move.
  bool has_rival = false;  // Another move fits as well, and puts the collision elsewhere.
};

// The ratio of two units of length that is close to `scale`, if any. It allows for slightly loose collision.
std::optional<double> unit_factor_near(double scale);

// Whether two sizes agree within a relative tolerance. Thin sides are often padded, so their tolerance is
// based on the longest side.
bool sizes_agree(const Vec3& a, const Vec3& b, double tolerance);

// The simplest of the best-fitting moves. Returns nothing if no orientation gives art and collision the same
// proportions.
std::optional<Registration> register_collision(const Art& art, const Cover& cover, double tolerance);

}  // namespace hullcheck
