#include "geometry/cook.h"
#include "geometry/islands.h"
#include "geometry/overlap.h"
#include "geometry/test_support.h"

namespace hullcheck::test {
namespace {

CookFailure failure_of_points(std::vector<Vec3> points) {
  return cook({ShapeKind::hull, {std::move(points), {}}}).failure;
}

TEST(Cook, NamesWhyThereIsNoSolid) {
  EXPECT_EQ(failure_of_points({}), CookFailure::no_geometry);
  EXPECT_EQ(failure_of_points({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}), CookFailure::too_few_points);
  EXPECT_EQ(failure_of_points({{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}}), CookFailure::collinear);
  EXPECT_EQ(failure_of_points({{0, 0, 0}, {1, 0, 0}, {0, 1, 1}, {1, 1, 1}}), CookFailure::coplanar);
  EXPECT_EQ(failure_of_points({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, NAN}}), CookFailure::non_finite);
  EXPECT_EQ(failure_of_points({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, infinity}}), CookFailure::non_finite);
  EXPECT_EQ(cook(box_shape({})).failure, CookFailure::zero_size);
  EXPECT_EQ(
      cook(transformed(box_shape({.size = {1, 1, 1}}), Transform(Eigen::Scaling(1.0, 0.0, 1.0)))).failure,
      CookFailure::zero_scale);
}

TEST(Cook, KeepsAFlatTriangleMesh) { EXPECT_TRUE(cook({ShapeKind::mesh, mesh_of({block(1, 0, 1)})}).ok()); }

TEST(Cook, MeasuresRoundShapesExactly) {
  const Shape capsule = round_shape(ShapeKind::capsule, {{0, 0, 0}, {0, 1, 0}, 0.5, 0.5});
  EXPECT_DOUBLE_EQ(thickness_of(capsule, cook(capsule)), 1);
  EXPECT_NEAR(volume_of(capsule, cook(capsule)), std::numbers::pi * (0.25 + 1.0 / 6), 1e-12);
  EXPECT_TRUE(is_closed(capsule.mesh));
  EXPECT_GT(enclosed_volume(capsule.mesh), 0);
}

RC_GTEST_PROP(Cook, RoundingNeverGivesAFlatQuadVolume, ()) {
  const Mesh quad = subdivided(mesh_of({block(any_between(0.1, 5), 0, any_between(0.1, 5))}));
  RC_ASSERT(failure_of_points(rounded_to_floats(transformed(quad, any_motion())).points) ==
            CookFailure::coplanar);
}

RC_GTEST_PROP(Solid, ADenseBoxHasEightCorners, ()) {
  const Box box{.size = any_point(0.05, 2)};
  const Solid solid =
      solid_of(rounded_to_floats(transformed(subdivided(subdivided(box_mesh(box))), any_motion())));
  RC_ASSERT(solid.surface.points.size() == 8U);
  RC_ASSERT(solid.planes.size() == 6U);
  RC_ASSERT(std::abs(as_box(solid).value().volume() / box.volume() - 1) < 1e-3);
}

RC_GTEST_PROP(Overlap, OfTwoBoxesIsTheirSharedBounds, ()) {
  const Bounds a = padded(Bounds(any_point(-0.5, 0.5)), any_between(0.1, 1));
  const Bounds b = padded(Bounds(any_point(-0.5, 0.5)), any_between(0.1, 1));
  const Transform motion = any_motion_or_mirror();
  const double shared = volume_of(
      intersection(solid_of(transformed(mesh_of({a}), motion)), solid_of(transformed(mesh_of({b}), motion))));
  RC_ASSERT(std::abs(shared - (a.intersects(b) ? a.intersection(b).volume() : 0)) < 1e-7);
}

RC_GTEST_PROP(Overlap, InsideAndOutsideAddUp, ()) {
  const Solid a = any_solid();
  const Solid b = any_solid();
  const double shared = volume_of(intersection(a, b));
  RC_ASSERT(std::abs(shared + volume_outside(a, {&b}) - a.volume) < 1e-3 * a.volume);
  const Penetration way_out = penetration(a, b);
  const Solid freed = solid_of(transformed(
      b.surface, Transform(Eigen::Translation3d(way_out.direction * std::max(way_out.depth, 0.0)))));
  RC_ASSERT(volume_of(intersection(a, freed)) < 1e-9);
  RC_ASSERT(intersection_over_union(a, solid_of(rounded_to_floats(a.surface))) > 0.999);
}

TEST(Overlap, TwoSolidsHoldAThirdOnlyWithoutAGap) {
  const Solid inner = solid_of(slab(-0.2, 0.3, 0.2, 0.4, 0.2, 0.4));
  const Solid left = solid_of(slab(-1, 0, 0, 1, 0, 1));
  const Solid right = solid_of(slab(0, 1, 0, 1, 0, 1));
  const Solid apart = solid_of(slab(0.01, 1, 0, 1, 0, 1));
  EXPECT_TRUE(is_inside(inner, {&left, &right}, 0.001));
  EXPECT_FALSE(is_inside(inner, {&left, &apart}, 0.001));
}

RC_GTEST_PROP(Shells, TouchingAndDoubledBoxesStaySeparate, ()) {
  const Bounds box = block(1, 1, 1);
  Mesh mesh = mesh_of({box, box, box.translated(Vec3(1, 0, 0)), box.translated(Vec3(-1, 1, 1)),
                       box.translated(Vec3(5, 0, 0))});
  if (*rc::gen::arbitrary<bool>()) mesh = unwelded(mesh);
  const std::vector<TriangleList> shells =
      find_shells(rounded_to_floats(transformed(mesh, any_motion_or_mirror())));
  RC_ASSERT(shells.size() == 5U);
  for (const TriangleList& shell : shells) RC_ASSERT(shell.size() == 12U);
}

TEST(Shells, InterleavedCopiesAreToldApartByTheirIndices) {
  Mesh mesh = mesh_of({block(1, 1, 1), block(1, 1, 1)});
  std::ranges::stable_sort(mesh.triangles, {}, [](const Triangle& t) {
    return std::array{t[0] % 8, t[1] % 8, t[2] % 8};
  });
  EXPECT_EQ(find_shells(mesh).size(), 2);
}

TEST(Shells, SidesThatMeetAtTJunctionsAreOneShell) {
  Mesh mesh = mesh_of({block(1, 1, 1)});
  const Mesh side = subdivided(submesh(mesh, TriangleList{10, 11}));
  mesh.triangles.resize(10);
  append(mesh, side);
  EXPECT_EQ(find_shells(mesh).size(), 1);
}

RC_GTEST_PROP(Solid, AroundAMeshIsTheHullOfItsPoints, ()) {
  Mesh mesh = any_between(0, 1) < 0.5
                  ? any_solid().surface
                  : round_shape(ShapeKind::capsule, {Vec3::Zero(), any_point(0, 1), 0.2, 0.3}).mesh;
  if (any_between(0, 1) < 0.4) mesh.points.back() += any_point(-0.2, 0.2);  // Perhaps a dent.
  if (any_between(0, 1) < 0.2) mesh = subdivided(mesh);
  if (any_between(0, 1) < 0.2) mesh.triangles.pop_back();
  mesh = rounded_to_floats(transformed(any_between(0, 1) < 0.5 ? unwelded(mesh) : mesh, any_motion()));
  const Solid quick = solid_around(mesh).value();
  const Solid exact = make_solid(mesh.points).value();
  RC_ASSERT(quick.surface.points == exact.surface.points);
  RC_ASSERT(std::abs(quick.volume - exact.volume) < 1e-5 * surface_area(exact.surface));
  for (const Vec3& point : mesh.points) RC_ASSERT(contains(quick, point, 1e-3));
}

}  // namespace
}  // namespace hullcheck::test
