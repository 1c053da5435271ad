// What it costs to fill a convex region with collision. Everything here is in the coordinates of the art's
// free-space grid, so it does not matter how the prop is turned.
#pragma once

#include <vector>

#include "geometry/art.h"
#include "geometry/split/symmetry.h"

namespace hullcheck::split {

// A convex region, as how far it reaches both ways along fixed directions. Joining two takes a few
// instructions, which is what lets the search try thousands.
constexpr int direction_count = 40;
using Reach = Eigen::Array<float, direction_count, 1>;

using Directions = Eigen::Array<float, direction_count, 3>;  // The first three are the grid's axes.

struct Envelope {
  Reach low = Reach::Constant(std::numeric_limits<float>::infinity());
  Reach high = -low;

  bool empty() const { return low[0] > high[0]; }
  Bounds bounds() const {
    return {low.head<3>().cast<double>().matrix(), high.head<3>().cast<double>().matrix()};
  }
  void extend(const Envelope& other) {
    low = low.min(other.low);
    high = high.max(other.high);
  }
};

class Waste {
 public:
  explicit Waste(const Art& art);

  void extend(Envelope& envelope, const Vec3& point) const {
    const Eigen::Vector3f place = point.cast<float>();
    const Reach along =
        directions_.col(0) * place.x() + directions_.col(1) * place.y() + directions_.col(2) * place.z();
    envelope.low = envelope.low.min(along);
    envelope.high = envelope.high.max(along);
  }

  // Mostly the share of the prop's free space that the region blocks; then the resting surface that it
  // buries, and the air near the art that it takes.
  double of(const Envelope& envelope) const;
  double of(const Solid& solid) const;
  double of(const Bounds& box) const;

  // Of so many cells of air that is too near the art for the ball.
  double of_near_air(double cells) const;

  bool is_solid(const Vec3& point) const;
  double diagonal() const { return size_.cast<double>().norm(); }

  Envelope mirrored(const Envelope& envelope, const Mirror& mirror) const;

  // Whether the two have one shape, in different places.
  bool is_a_copy(const Envelope& copy, const Envelope& original) const;

  // The prop's axes, then the slants that much of its surface faces.
  const std::vector<Vec3>& cut_directions() const { return cut_directions_; }

 private:
  void choose_directions(const Art& art);
  void weigh_cells(const Art& art);
  template <class Holds>
  double of_burying(const Bounds& bounds, Holds holds) const;
  Envelope thickened(const Envelope& envelope) const;
  double sum_of_cells(const Cell& first, const Cell& last) const;
  double sum_within(const Bounds& bounds, std::span<const Plane> planes) const;

  Directions directions_;
  // For each axis, which direction is the image of each, up to its sign.
  std::array<Eigen::Array<int, direction_count, 1>, 3> twins_;
  std::vector<Vec3> resting_;  // Just over the faces that things can be set on.
  std::vector<Vec3> cut_directions_;
  Cell size_;
  BitGrid air_;
  float least_width_;                // Cells.
  double unit_ = 0;                  // The weight of a cell of free space.
  std::vector<float> running_sums_;  // Of the cells' weights along each row, from 0 to the row's total.
  std::vector<float> box_sums_;      // Of all the cells before a corner, along all three axes.
};

}  // namespace hullcheck::split
