#include "geometry/bounds_tree.h"

#include "geometry/test_support.h"

namespace hullcheck::test {
namespace {

RC_GTEST_PROP(BoundsTree, FindsWhatComparingEachOneWould, ()) {
  const auto any_bounds = [] {
    const Vec3 corner(any_between(-3, 3), any_between(-3, 3), any_between(-3, 3));
    return any_between(0, 1) < 0.1
               ? Bounds()
               : Bounds(corner, corner + Vec3(any_between(0, 3), any_between(0, 3), any_between(0, 3)));
  };
  std::vector<Bounds> all(static_cast<size_t>(any_between(0, 60)));
  std::ranges::generate(all, any_bounds);
  const Bounds region = any_bounds();
  std::vector<size_t> expected;
  for (size_t i = 0; i < all.size(); ++i) {
    if (!all[i].isEmpty() && all[i].intersects(region)) expected.push_back(i);
  }
  RC_ASSERT(BoundsTree(all).meeting(region) == expected);
}

}  // namespace
}  // namespace hullcheck::test
