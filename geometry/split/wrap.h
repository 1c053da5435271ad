// The box or small hull that stands for a group of patches.
#pragma once

#include "geometry/split/cut.h"
#include "geometry/split/splitter.h"

namespace hullcheck::split {

class Wrapper {
 public:
  Wrapper(const BlockedSpace& waste, const FreeSpace& space, const SplitBudget& budget)
      : waste_(waste), space_(space), budget_(budget) {}

  // The corners of the group's piece, in world space. A flat group gives its own points. A group that repeats
  // an earlier group gets a copy of the earlier piece.
  std::vector<Vec3> wrap(const Patch& group);

  double waste_of(const std::vector<Vec3>& piece) const;

 private:
  std::vector<Vec3> wrap_anew(const Patch& group) const;

  const BlockedSpace& waste_;
  const FreeSpace& space_;
  SplitBudget budget_;
  std::vector<std::pair<KDop, std::vector<Vec3>>> made_;
};

}  // namespace hullcheck::split
