// For each rule that rules_test.cpp does not cover: a prop that the rule reports, and a similar prop that it
// does not.
#include "rules/test_support.h"

namespace hullcheck::test {
namespace {

bool reports(std::string_view rule, const Parts& parts, const ImportSettings& settings = {}) {
  return std::ranges::count(run_rules(asset_of(parts, settings), {}), rule, &Finding::rule) > 0;
}

const Bounds crate = block(1, 1, 1);
Parts crate_with(const std::string& name, const Mesh& collider) {
  return {{"Crate", crate}, {name, collider}};
}

Slabs grid_of(int count, double size) {
  Slabs slabs;
  for (int i = 0; i < count; ++i)
    slabs.push_back(block(size, size, size).translated(Vec3(i % 6, 0, std::floor(i / 6.0)) * size));
  return slabs;
}

TEST(ThinRod, SparesARodAlongSomethingThick) {
  EXPECT_TRUE(reports("thin-rod", fitted("Stool", table(0.06, 0.012))));
  EXPECT_FALSE(reports("thin-rod", fitted("Post", {block(0.1, 1, 0.1), slab(0.05, 0.06, 0, 1, 0, 0.01)})));
}

TEST(DuplicateCollider, OfTriangleMeshesNeedsTheSameSurface) {
  const Parts one{{"Bed", bed()}, {"Bed_collider", bed()}};
  const Transform half_turn(rotation_about(up, radians(180)));
  EXPECT_TRUE(reports("duplicate-collider", one + Parts{{"Bed_collider.001", unwelded(mesh_of(bed()))}}));
  EXPECT_FALSE(reports("duplicate-collider",
                       one + Parts{{"Bed_collider.001", transformed(mesh_of(bed()), half_turn)}}));
}

TEST(NonConvex, SparesAMissingCapAndIslands) {
  Mesh dented = subdivided(mesh_of({crate}));
  for (Vec3& point : dented.points) point.y() -= point == Vec3(0, 1, 0) ? 0.2 : 0;
  Mesh open = mesh_of({crate});
  open.triangles.resize(10);
  EXPECT_TRUE(reports("non-convex", crate_with("UCX_Crate", dented)));
  EXPECT_FALSE(reports("non-convex", crate_with("UCX_Crate", open)));
  EXPECT_FALSE(reports("non-convex", {{"Bed", bed()}, {"UCX_Bed", bed()}}, {.one_hull_per_ucx = true}));
}

RC_GTEST_PROP(BadPrimitive, SparesAnyTrueBox, ()) {
  RC_ASSERT(!reports("bad-primitive", moved(crate_with("UBX_Crate", unwelded(subdivided(mesh_of({crate})))),
                                            any_motion_or_mirror() * Eigen::Scaling(any_point(0.2, 3)))));
}

TEST(BadPrimitive, FollowsTheEnginesFitters) {
  const Shape can = round_shape(ShapeKind::cylinder, {{0, 0, 0}, up, 0.3, 0.3});
  EXPECT_TRUE(reports("bad-primitive", crate_with("UCP_Crate", can.mesh)));
  EXPECT_TRUE(
      reports("bad-primitive",
              crate_with("UCP_Crate", round_shape(ShapeKind::cylinder, {{0, 0, 0}, up, 0.5, 0.5}).mesh)));
  EXPECT_TRUE(reports("bad-primitive", crate_with("USP_Crate", can.mesh)));
  EXPECT_TRUE(reports("bad-primitive", {{"Bed", bed()}, {"UBX_Bed", bed()}}));
  EXPECT_FALSE(
      reports("bad-primitive", crate_with("UCP_Crate", round_shape(ShapeKind::capsule, *can.round).mesh)));
  Mesh scattered = mesh_of({crate});
  std::swap(scattered.triangles[1], scattered.triangles[11]);
  EXPECT_FALSE(reports("bad-primitive", crate_with("UBX_Crate", scattered)));
  EXPECT_TRUE(
      reports("bad-primitive", crate_with("UBX_Crate", scattered), {.engine = Engine::unreal_legacy}));
}

TEST(TooMany, SparesDenseBoxesAndLevels) {
  EXPECT_FALSE(reports("too-many-vertices",
                       crate_with("UCX_Crate", subdivided(subdivided(subdivided(mesh_of({crate})))))));
  EXPECT_TRUE(reports("too-many-colliders", fitted("Pile", grid_of(33, 0.2))));
  EXPECT_FALSE(reports("too-many-colliders", fitted("Town", grid_of(33, 2))));
}

TEST(OrphanCollider, DependsOnWhetherNamesBind) {
  EXPECT_TRUE(
      reports("orphan-collider", crate_with("UCX_Barrel_00", mesh_of({crate})), {.engine = Engine::unreal}));
  EXPECT_FALSE(reports("orphan-collider", {{"UCX_Barrel_00", crate}}));
  EXPECT_FALSE(
      reports("orphan-collider", crate_with("UCX_Barrel_00", mesh_of({crate})), {.engine = Engine::unity}));
  EXPECT_FALSE(
      reports("orphan-collider",
              {{"Metal", block(1, 0.5, 1)}, {"Plastic", block(1, 0.5, 1, 0.5)}, {"UBX_Key", crate}}));
  EXPECT_FALSE(reports("orphan-collider", crate_with("UCX_Crate.001", mesh_of({crate}))));
  EXPECT_TRUE(reports("orphan-collider", crate_with("UCX_Crate.001", mesh_of({crate})),
                      {.engine = Engine::unreal_legacy}));
}

TEST(MisalignedCollider, SparesATrunkAndStandsForWhatItCauses) {
  const Slabs tree{block(0.4, 3, 0.4), block(4, 3, 4, 3)};
  EXPECT_FALSE(reports("misaligned-collider", prop("Tree", tree, {tree[0]})));
  EXPECT_EQ(faults_in(prop("Door", {block(1, 2, 0.1)}, {block(1, 0.1, 2)})), "error misaligned-collider");
  EXPECT_EQ(faults_in(prop("Wall", {block(20, 20, 1)}, {block(0.2, 0.2, 0.01)})),
            "error misaligned-collider");
}

TEST(UncoveredMesh, SparesTrim) {
  EXPECT_TRUE(reports("uncovered-mesh", prop("Table", table(), {table()[1], table()[4]})));
  EXPECT_FALSE(reports("uncovered-mesh",
                       prop("Wall", {block(10, 3, 1), slab(-5, 5, 1, 1.1, 0.7, 0.9)}, {block(10, 3, 1)})));
}

TEST(DynamicTrimesh, SparesStaticBodies) {
  const ImportSettings moving{.name_patterns = {{ShapeKind::mesh, {"COL.*"}}}, .role = Role::dynamic};
  EXPECT_TRUE(reports("dynamic-trimesh", crate_with("col.Crate", mesh_of({crate})), moving));
  EXPECT_FALSE(reports("dynamic-trimesh", crate_with("Crate_collider (1)", mesh_of({crate})), moving));
}

TEST(MergedIslands, NeedsFreeSpaceBetweenThem) {
  EXPECT_TRUE(reports("merged-islands", {{"Bed", bed()}, {"UCX_Bed", bed()}}));
  EXPECT_FALSE(
      reports("merged-islands", crate_with("UCX_Crate", mesh_of({block(1, 0.2, 1), block(1, 0.2, 1, 0.8)}))));
  EXPECT_TRUE(reports("duplicate-collider", crate_with("UCX_Crate", mesh_of({crate, crate})),
                      {.one_hull_per_ucx = true}));
}

TEST(MissingCollision, SparesMeshesUnderSharedCollision) {
  EXPECT_TRUE(reports("missing-collision", {{"Crate", crate}}));
  EXPECT_FALSE(reports("missing-collision",
                       {{"Crate", crate}, {"Lid", block(1, 0.1, 1, 0.9)}, {"Box_collider", crate}}));
  EXPECT_TRUE(reports("ignored-hint", crate_with("UCX_Crate", mesh_of({crate})), {.engine = Engine::godot}));
}

TEST(StartPenetration, SparesRestingContactAndStaticPairs) {
  const auto sunk = [](double depth) {
    return fitted("Floor", {block(4, 1, 4, -1)}) + fitted("Crate", {block(1, 1, 1, -depth)});
  };
  EXPECT_TRUE(reports("start-penetration", sunk(0.01)));
  EXPECT_FALSE(reports("start-penetration", sunk(0.004)));
  EXPECT_FALSE(reports("start-penetration", sunk(0.01), {.role = Role::fixed}));
}

}  // namespace
}  // namespace hullcheck::test
