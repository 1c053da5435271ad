// The shift, turn, mirror or scale that lays collision back on its art.
#pragma once

#include "geometry/mismatch.h"

namespace hullcheck {

struct Registration {
  Transform move = Transform::Identity();
  double scale = 1;
  bool is_unit_factor = false;  // The scale is that between two units of length.
  double turn = 0;              // Radians; 0 for a mirror.
  bool is_mirror = false;
  double shift = 0;  // Of the collision's middle.

  Box frame;               // Round the art, along the axes by which the two were laid together.
  double bare = 0;         // The mean gap from the art to the collision, once it is moved.
  double covered = 0;      // The share of the art that is then on or in it.
  bool has_rival = false;  // Another move fits as well, and puts the collision elsewhere.
};

// The factor between two units of length that `scale` is, allowing for collision that is a little loose.
std::optional<double> unit_factor_near(double scale);

// Whether two sizes agree within a share. Thin sides are often padded, so they are judged against the whole.
bool sizes_agree(const Vec3& a, const Vec3& b, double tolerance);

// The simplest of the moves that fit best, if the two have the same proportions in any way up.
std::optional<Registration> register_collision(const Art& art, const Cover& cover, double tolerance);

}  // namespace hullcheck
