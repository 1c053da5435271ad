#include "geometry/width.h"

#include <CGAL/Exact_integer.h>
#include <CGAL/Homogeneous.h>
#include <CGAL/Width_3.h>
#include <CGAL/Width_default_traits_3.h>

#include "geometry/test_support.h"

namespace hullcheck::test {
namespace {

// CGAL's exact width, on whole micrometres.
double exact_width(const Solid& solid) {
  using Kernel = CGAL::Homogeneous<CGAL::Exact_integer>;
  std::vector<Kernel::Point_3> points;
  for (const Vec3& point : solid.surface.points) {
    const Eigen::Vector3i whole = (point * 1e6).array().round().cast<int>();
    points.emplace_back(whole.x(), whole.y(), whole.z());
  }
  CGAL::Width_3<CGAL::Width_default_traits_3<Kernel>> width(points.begin(), points.end());
  CGAL::Exact_integer numerator;
  CGAL::Exact_integer denominator;
  width.get_squared_width(numerator, denominator);
  return std::sqrt(CGAL::to_double(numerator) / CGAL::to_double(denominator)) / 1e6;
}

RC_GTEST_PROP(Width, AgreesWithCgal, ()) {
  const Solid solid = any_solid();
  RC_ASSERT(std::abs(least_width(solid).size - exact_width(solid)) < 5e-6);
  RC_ASSERT(width_at_least(solid) <= least_width(solid).size + 1e-12);
}

RC_GTEST_PROP(Width, OfATurnedPlateIsItsThickness, ()) {
  const Vec3 size(any_between(0.001, 0.05), any_between(0.1, 1), any_between(1.1, 2));
  const Mesh plate = subdivided(box_mesh({.size = size}));
  const Box box = thinnest_box(solid_of(rounded_to_floats(transformed(plate, any_motion_or_mirror()))));
  RC_ASSERT((box.size - size).norm() < 2e-4);
}

TEST(Width, CanLieBetweenTwoEdges) {
  const Solid tetrahedron = solid_of(Mesh{{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}, {}});
  EXPECT_NEAR(least_width(tetrahedron).size, 2, 1e-12);  // Its faces alone would give 2.31.
}

}  // namespace
}  // namespace hullcheck::test
