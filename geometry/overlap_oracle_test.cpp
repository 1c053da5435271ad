// Fixes delete colliders based on our intersection and containment tests, so both are checked against exact
// arithmetic.
#include <CGAL/Exact_rational.h>
#include <CGAL/Simple_cartesian.h>
#include <CGAL/convex_hull_3.h>

#include "geometry/overlap.h"
#include "geometry/test_support.h"

namespace hullcheck::test {
namespace {

using Rational = CGAL::Exact_rational;
using ExactKernel = CGAL::Simple_cartesian<Rational>;
using ExactPoint = ExactKernel::Point_3;
using ExactSolid = std::vector<std::array<ExactPoint, 3>>;  // The hull's faces; empty if it has no volume.

// Our cuts ignore what is under 2 micrometres deep, and no solid here has over 25 m² of surface.
constexpr double volume_rounding = 5e-5;  // m³

Rational exact_volume(const ExactSolid& solid) {
  Rational volume = 0;
  for (const auto& [a, b, c] : solid) volume += CGAL::volume(solid[0][0], a, b, c);
  return volume;
}

ExactSolid exact_hull(std::vector<ExactPoint> points) {
  std::sort(points.begin(), points.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() < 4) return {};
  const auto third = std::ranges::find_if(
      points, [&](const ExactPoint& p) { return !CGAL::collinear(points[0], points[1], p); });
  const auto is_level = [&](const ExactPoint& p) { return CGAL::coplanar(points[0], points[1], *third, p); };
  if (third == points.end() || std::ranges::all_of(points, is_level)) return {};
  std::vector<ExactPoint> corners;
  std::vector<std::array<int, 3>> faces;
  CGAL::convex_hull_3(points.begin(), points.end(), corners, faces);
  ExactSolid solid;
  for (const auto& [a, b, c] : faces) solid.push_back({corners[a], corners[b], corners[c]});
  // CGAL may hand back a tetrahedron inside out.
  if (exact_volume(solid) < 0) {
    for (auto& face : solid) std::swap(face[1], face[2]);
  }
  return solid;
}

ExactSolid exact_hull(const Mesh& mesh) {
  std::vector<ExactPoint> points;
  for (const Vec3& p : mesh.points) points.emplace_back(p.x(), p.y(), p.z());
  return exact_hull(std::move(points));
}

// Adds the two ends of the part of each edge of `solid` that is inside `other`.
void add_edges_inside(const ExactSolid& solid, const ExactSolid& other, std::vector<ExactPoint>& ends) {
  std::vector<ExactKernel::Vector_3> normals;
  for (const auto& [a, b, c] : other) normals.push_back(CGAL::cross_product(b - a, c - a));
  for (const auto& face : solid) {
    for (size_t corner = 0; corner < 3; ++corner) {
      const ExactPoint& from = face[corner];
      const ExactPoint& to = face[(corner + 1) % 3];
      if (to < from) continue;  // The next face has this edge too.
      Rational first = 0;
      Rational last = 1;
      for (size_t i = 0; i < other.size() && first <= last; ++i) {
        const Rational height = normals[i] * (from - other[i][0]);
        const Rational rise = normals[i] * (to - from);
        if (rise == 0 && height > 0) last = -1;
        if (rise > 0) last = std::min<Rational>(last, -height / rise);
        if (rise < 0) first = std::max<Rational>(first, -height / rise);
      }
      if (first <= last) ends.insert(ends.end(), {from + first * (to - from), from + last * (to - from)});
    }
  }
}

ExactSolid exact_intersection(const ExactSolid& a, const ExactSolid& b) {
  if (a.empty() || b.empty()) return {};
  std::vector<ExactPoint> corners;
  add_edges_inside(a, b, corners);
  add_edges_inside(b, a, corners);
  return exact_hull(std::move(corners));
}

// By inclusion and exclusion.
Rational exact_volume_outside(const ExactSolid& solid, std::span<const ExactSolid> others) {
  if (others.empty() || solid.empty()) return exact_volume(solid);
  return exact_volume_outside(solid, others.subspan(1)) -
         exact_volume_outside(exact_intersection(solid, others[0]), others.subspan(1));
}

Mesh any_cloud(double size) {
  Mesh cloud;
  cloud.points.resize(static_cast<size_t>(any_between(5, 10)));
  for (Vec3& point : cloud.points) point = any_point(-size, size);
  return cloud;
}

// The grid is coarse, so that faces, edges and corners often coincide.
Mesh any_box_on_a_grid() {
  const Vec3 low = any_point(0, 3).array().floor();
  const Vec3 size = any_point(1, 4).array().floor();
  return mesh_of({Bounds(low / 2, (low + size) / 2)});
}

// A box, and two boxes that each contain half of it. The two may have a gap, overlap or just touch.
std::vector<Mesh> any_box_and_its_halves() {
  const double gap = *rc::gen::element(-0.1, -1e-5, 0.0, 1e-5, 1e-3, 0.1);
  const double margin = *rc::gen::element(0.0, 0.25);
  const double cut = any_between(0.2, 0.8);
  return {mesh_of({slab(0, 1, 0, 1, 0, 1)}), mesh_of({slab(-margin, cut, -margin, 1 + margin, 0, 1)}),
          mesh_of({slab(cut + gap, 1, 0, 1, -margin, 1 + margin)})};
}

// Three solids, each in our form and in exact form. Both forms are built from the same float-rounded points.
struct Trio {
  std::vector<Solid> ours;
  std::vector<ExactSolid> exact;

  Solids others() const { return {&ours[1], &ours[2]}; }
  double exactly_outside() const {
    return CGAL::to_double(exact_volume_outside(exact[0], std::span(exact).subspan(1)));
  }
};

Trio any_trio() {
  const double kind = any_between(0, 3);
  const std::vector<Mesh> meshes =
      kind < 1   ? std::vector{any_cloud(any_between(0.1, 1)), any_cloud(1), any_cloud(1)}
      : kind < 2 ? std::vector{any_box_on_a_grid(), any_box_on_a_grid(), any_box_on_a_grid()}
                 : any_box_and_its_halves();
  const Transform motion = any_between(0, 1) < 0.3 ? Transform::Identity() : any_motion_or_mirror();
  Trio trio;
  for (const Mesh& mesh : meshes) {
    const Mesh stored = rounded_to_floats(transformed(mesh, motion));
    RC_PRE(spread_of(stored.points) == Spread::solid);
    trio.ours.push_back(solid_of(stored));
    trio.exact.push_back(exact_hull(stored));
  }
  return trio;
}

RC_GTEST_PROP(OverlapOracle, SharedVolumesAgree, ()) {
  const Trio trio = any_trio();
  const double shared = CGAL::to_double(exact_volume(exact_intersection(trio.exact[0], trio.exact[1])));
  RC_ASSERT(std::abs(volume_of(intersection(trio.ours[0], trio.ours[1])) - shared) < volume_rounding);
  RC_ASSERT(std::abs(volume_of(intersection(trio.ours[1], trio.ours[0])) - shared) < volume_rounding);
  const double joined = CGAL::to_double(exact_volume(trio.exact[0]) + exact_volume(trio.exact[1])) - shared;
  RC_ASSERT(std::abs(intersection_over_union(trio.ours[0], trio.ours[1]) - shared / joined) <
            2 * volume_rounding / joined);
}

RC_GTEST_PROP(OverlapOracle, WhatIsLeftOutsideAgrees, ()) {
  const Trio trio = any_trio();
  const double outside = trio.exactly_outside();
  RC_ASSERT(std::abs(volume_outside(trio.ours[0], trio.others()) - outside) < volume_rounding);

  // Only a case that is very close to the limit may go either way.
  constexpr double slack = 3e-5;  // m
  const bool inside = is_inside(trio.ours[0], trio.others(), slack);
  if (outside > slack * surface_area(trio.ours[0].surface)) RC_ASSERT(!inside);
  if (outside == 0) RC_ASSERT(inside);
}

// In about one pair in 200, rounding makes a plane of one box graze a slightly folded face of the other.
TEST(OverlapOracle, TurnedBoxesWithSidesInCommonShareWhatTheyShould) {
  for (int turn = 0; turn < 2000; ++turn) {
    const Transform motion =
        Eigen::Translation3d(11, 17, 19) * rotation_about(Vec3(1, 2, 3).normalized(), turn);
    const auto stored = [&](const Bounds& box) {
      return solid_of(rounded_to_floats(transformed(mesh_of({box}), motion)));
    };
    ASSERT_NEAR(volume_of(intersection(stored(slab(0, 1, 0, 1, 0, 1)), stored(slab(0.5, 1.5, 0, 1, 0, 0.5)))),
                0.25, volume_rounding)
        << turn;
  }
}

TEST(OverlapOracle, KnowsTheAnswerForBoxes) {
  const std::vector others{exact_hull(mesh_of({slab(0, 1, 0, 2, 0, 2)})),
                           exact_hull(mesh_of({slab(0, 2, 0, 1, 0, 3)}))};
  EXPECT_TRUE(exact_volume_outside(exact_hull(mesh_of({slab(0, 2, 0, 2, 0, 2)})), others) == 2);
}

}  // namespace
}  // namespace hullcheck::test
