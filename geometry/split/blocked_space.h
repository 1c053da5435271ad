// What it costs to fill a convex region with collision. Everything here is in the coordinates of the art's
// free-space grid, so it does not matter how the prop is turned.
#pragma once

#include <vector>

#include "geometry/art.h"
#include "geometry/split/symmetry.h"

namespace hullcheck::split {

// A k-DOP is a convex region stored as its extent along each of a fixed set of directions.
// Merging two takes a few instructions, so the search can try thousands.
constexpr int direction_count = 40;
using Reach = Eigen::Array<float, direction_count, 1>;

using Directions = Eigen::Array<float, direction_count, 3>;  // The first three are the grid's axes.

struct KDop {
  Reach low = Reach::Constant(std::numeric_limits<float>::infinity());
  Reach high = -low;

  bool empty() const { return low[0] > high[0]; }
  Bounds bounds() const {
    return {low.head<3>().cast<double>().matrix(), high.head<3>().cast<double>().matrix()};
  }
  void extend(const KDop& other) {
    low = low.min(other.low);
    high = high.max(other.high);
  }
};

class BlockedSpace {
 public:
  explicit BlockedSpace(const Art& art);

  void extend(KDop& envelope, const Vec3& point) const {
    const Eigen::Vector3f place = point.cast<float>();
    const Reach along =
        directions_.col(0) * place.x() + directions_.col(1) * place.y() + directions_.col(2) * place.z();
    envelope.low = envelope.low.min(along);
    envelope.high = envelope.high.max(along);
  }

  // The cost of filling a region. It is mainly the share of the prop's free space that the region blocks.
  // Smaller terms count the resting surface that it buries, and the air near the art that it fills.
  double of(const KDop& envelope) const;
  double of(const Solid& solid) const;
  double of(const Bounds& box) const;

  // The cost of filling this many cells of air that is too near the art for the ball to reach.
  double of_near_air(double cells) const;

  bool is_solid(const Vec3& point) const;
  double diagonal() const { return size_.cast<double>().norm(); }

  KDop mirrored(const KDop& envelope, const Mirror& mirror) const;

  // Whether `copy` is `original` after a translation.
  bool is_a_copy(const KDop& copy, const KDop& original) const;

  // The prop's axes, then the normals of its large slanted faces.
  const std::vector<Vec3>& cut_directions() const { return cut_directions_; }

 private:
  void choose_directions(const Art& art);
  void weigh_cells(const Art& art);
  template <class Holds>
  double of_burying(const Bounds& bounds, Holds holds) const;
  KDop thickened(const KDop& envelope) const;
  double sum_of_cells(const Cell& first, const Cell& last) const;
  double sum_within(const Bounds& bounds, std::span<const Plane> planes) const;

  Directions directions_;
  // For a mirror across each axis, the index of each direction's mirror image, ignoring sign.
  std::array<Eigen::Array<int, direction_count, 1>, 3> twins_;
  std::vector<Vec3> resting_;  // Points just above the faces that things can be set on.
  std::vector<Vec3> cut_directions_;
  Cell size_;
  BitGrid air_;
  float least_width_;                // Cells.
  double unit_ = 0;                  // The weight of a cell of free space.
  std::vector<float> running_sums_;  // Prefix sums of the cells' weights along each row, starting at 0.
  std::vector<float> box_sums_;      // A summed-volume table of the cells' weights.
};

}  // namespace hullcheck::split
