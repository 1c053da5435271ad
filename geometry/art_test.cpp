#include "geometry/art_measures.h"
#include "geometry/test_support.h"
#include "geometry/width.h"

namespace hullcheck::test {
namespace {

// A room of 1 m with a square hole in one wall.
Slabs room_with_hole(double hole) {
  const double h = hole / 2;
  return {
      slab(-.5, .5, -.5, -.47, -.5, .5), slab(-.5, .5, .47, .5, -.5, .5),   slab(-.5, -.47, -.5, .5, -.5, .5),
      slab(.47, .5, -.5, .5, -.5, .5),   slab(-.5, .5, -.5, .5, -.5, -.47), slab(-.5, -h, -.5, .5, .47, .5),
      slab(h, .5, -.5, .5, .47, .5),     slab(-h, h, -.5, -h, .47, .5),     slab(-h, h, h, .5, .47, .5)};
}

RC_GTEST_PROP(FreeSpace, TheBallPassesOnlyAHoleWiderThanItself, ()) {
  const Transform motion = any_motion_or_mirror();
  const auto gets_in = [&](double hole) {
    return Art(transformed(mesh_of(room_with_hole(hole)), motion))
        .free_space()
        .is_free(motion * Vec3::Zero());
  };
  RC_ASSERT(!gets_in(any_between(0, 0.07)));
  RC_ASSERT(gets_in(any_between(0.15, 0.8)));
}

TEST(FreeSpace, AnOpenMeshLetsTheBallIn) {
  Mesh crate = mesh_of({block(1, 1, 1)});
  EXPECT_FALSE(Art(crate).free_space().is_free({0, 0.5, 0}));
  crate.triangles.resize(10);
  EXPECT_TRUE(Art(crate).free_space().is_free({0, 0.5, 0}));
}

TEST(FreeSpace, CostIsBoundedFromACoinToATown) {
  for (const double size : {0.001, 0.03, 30.0, 5000.0}) {
    const Art art(mesh_of({block(size, size, size)}));
    EXPECT_LE(art.free_space().free.size.maxCoeff(), most_cells_a_side);
    EXPECT_FALSE(art.free_space().is_free({0, size / 2, 0})) << size;
  }
}

RC_GTEST_PROP(PropFrame, FollowsThePropHoweverItIsTurned, ()) {
  const Art art(rounded_to_floats(transformed(mesh_of(bed()), any_motion_or_mirror())));
  RC_ASSERT((art.frame().size - Vec3(2.1, 1.6, 1.1)).norm() < 1e-3);
}

TEST(ArtDepth, IsATablesTopWithoutItsLegs) {
  const Solid plate = solid_of(block(1.6, 0.01, 0.9, 0.75));
  EXPECT_NEAR(art_depth_at(Art(mesh_of(table())), plate, thinnest_box(plate)).length(), 0.06, 1e-9);
}

RC_GTEST_PROP(RunInto, TellsAKitFromAScene, ()) {
  const Transform motion = any_motion_or_mirror();
  const auto runs_into = [&](const Slabs& a, const Slabs& b) {
    return run_into_each_other(Art(transformed(mesh_of(a), motion)), Art(transformed(mesh_of(b), motion)),
                               0.03);
  };
  RC_ASSERT(!runs_into(bed(), {mattress()}));
  RC_ASSERT(!runs_into(bed(), {mattress().translated(Vec3(0, -0.025, 0))}));
  RC_ASSERT(runs_into(bed(), {mattress().translated(Vec3(0, -0.06, 0))}));
  RC_ASSERT(runs_into(table(), table()));
  RC_ASSERT(runs_into({block(1, 1, 1)}, {block(0.2, 0.2, 0.2, 0.4)}));
  RC_ASSERT(runs_into({block(1, 0.02, 1, 0.5)}, {block(0.02, 1, 0.02)}));
}

}  // namespace
}  // namespace hullcheck::test
