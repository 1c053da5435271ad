// Use decides harm: the same geometry is a fault on one prop, and at most a note on another.
#include "geometry/shape.h"
#include "rules/test_support.h"

namespace hullcheck::test {
namespace {

const std::string wrapped = "warning full-bounds-box";

Slabs fence() {
  Slabs slabs{block(2, 0.06, 0.14, 0.1), block(2, 0.06, 0.14, 1)};
  for (int i = 0; i < 6; ++i) slabs.push_back(slab(-1 + 0.39 * i, -0.95 + 0.39 * i, 0, 1.06, -0.03, 0.03));
  return slabs;
}

Slabs window() {
  return {slab(-0.6, -0.5, 0, 1.2, -0.08, 0.08), slab(0.5, 0.6, 0, 1.2, -0.08, 0.08), block(1.2, 0.1, 0.16),
          block(1.2, 0.1, 0.16, 1.1)};
}

Slabs figure() {
  return {slab(-0.25, -0.1, 0, 0.9, -0.1, 0.1), slab(0.1, 0.25, 0, 0.9, -0.1, 0.1),
          block(0.5, 0.6, 0.25, 0.9), block(1.7, 0.1, 0.1, 1.35), block(0.2, 0.3, 0.2, 1.5)};
}

Slabs bookcase() {
  Slabs slabs{slab(-0.4, -0.38, 0, 1.8, -0.15, 0.15), slab(0.38, 0.4, 0, 1.8, -0.15, 0.15),
              slab(-0.4, 0.4, 0, 1.8, -0.15, -0.13)};
  for (int i = 0; i < 5; ++i) slabs.push_back(block(0.8, 0.03, 0.3, 0.4425 * i));
  return slabs;
}

TEST(Harm, ABoxMattersWhereItBuriesASeatOrSealsAWay) {
  const Slabs low_table{block(1.2, 0.05, 0.6, 0.35), slab(-0.6, -0.55, 0, 0.35, -0.3, 0.3),
                        slab(0.55, 0.6, 0, 0.35, -0.3, 0.3)};
  for (const Slabs& art : {bed(), table(), low_table, doorway(), bookcase()})
    EXPECT_EQ(faults_in(boxed("Prop", art)), wrapped) << around(art).sizes().transpose();
}

TEST(Harm, ABoxRoundAFenceAWindowAFigureOrAPlantIsNoFault) {
  const Slabs bent_stem{block(0.1, 1.5, 0.1), slab(0, 1.2, 1.4, 1.5, -0.05, 0.05),
                        slab(1.1, 1.2, 1.5, 3.5, -0.05, 0.05), slab(1.1, 1.2, 3.4, 3.5, 0, 0.8)};
  const Slabs floor_lamp{block(0.6, 0.05, 0.6), block(0.05, 1.6, 0.05)};
  const Slabs bar_stool{block(0.5, 0.1, 0.5, 0.85), block(0.08, 0.85, 0.08)};
  const Slabs radio{block(0.55, 0.7, 0.35), slab(0.2, 0.22, 0.7, 2.2, 0, 0.02)};
  const Slabs hanging_lamp{block(1.2, 0.1, 0.3), slab(-0.5, -0.48, 0, 9, 0, 0.02),
                           slab(0.48, 0.5, 0, 9, 0, 0.02)};
  for (const Slabs& art :
       {fence(), window(), figure(), bent_stem, floor_lamp, bar_stool, hanging_lamp, radio})
    EXPECT_EQ(faults_in(boxed("Prop", art)), "") << around(art).sizes().transpose();
}

TEST(Harm, ABookAPieceOfWallAndAHangingBlockHaveNoSeat) {
  EXPECT_EQ(faults_in(prop("Book", {block(0.8, 0.06, 0.6)}, {block(0.8, 0.3, 0.6)})), "");
  EXPECT_EQ(
      faults_in(boxed("Wall", {block(1.5, 0.45, 0.5), block(1.5, 3.5, 0.2), block(1.5, 0.3, 0.5, 3.2)})), "");
  EXPECT_THAT(faults_in(prop("Oven", {block(1.5, 1, 1.5, 1)}, {block(1.5, 2, 1.5)})),
              testing::Not(testing::HasSubstr(wrapped)));
}

TEST(Harm, ARoofACandlestickAndAShardHaveNoSeat) {
  const Transform pitch(rotation_about(Vec3::UnitZ(), radians(-135)));
  const Mesh gable = transformed(mesh_of({slab(0, 1.2, 0, 0.1, 0, 2), slab(0, 0.1, 0, 1.2, 0, 2)}), pitch);
  EXPECT_EQ(faults_in({{"Roof", gable}, {"UCX_Roof", solid_of(gable).surface}}), "");
  EXPECT_EQ(
      faults_in(boxed("Candlestick", {block(1, 0.1, 1), block(0.15, 1.8, 0.15), block(0.9, 0.05, 0.9, 1.8)})),
      "");
  const std::vector<Vec3> corners{{0, 0, 0}, {1.5, 0.2, 0.3}, {0.4, 1.1, 0.2}, {0.7, 0.3, 1}};
  const Mesh shard = make_solid(corners).value().surface;
  EXPECT_EQ(faults_in({{"Shard", shard}, {"UCX_Shard", bounds_of(shard.points)}}), "");
}

TEST(Harm, AHullOverFloatingStepsIsARamp) {
  Slabs steps;
  for (int i = 0; i < 6; ++i) steps.push_back(slab(0, 1.5, 0.3 * i, 0.3 * i + 0.1, 0.35 * i, 0.35 * (i + 1)));
  EXPECT_EQ(faults_in({{"Steps", steps}, {"UCX_Steps", solid_of(mesh_of(steps)).surface}}), "");
  EXPECT_EQ(faults_in(boxed("Steps", steps)), "warning unwalkable-stairs");
}

TEST(Harm, ANameChangesNothing) {
  EXPECT_EQ(faults_in(boxed("Fence", bed())), wrapped);
  EXPECT_EQ(faults_in(boxed("Bed", fence())), "");
}

TEST(Harm, TheLedgesOfAFacadeAreNotShelves) {
  Slabs facade{slab(-4, 4, 0, 8, -0.2, -0.15)};
  for (const double height : {1.1, 3.0, 4.9})
    facade.push_back(slab(-2, 2, height, height + 0.14, -0.15, 0.2));
  EXPECT_EQ(faults_in(boxed("Facade", facade)), "");
}

TEST(Harm, TheInsideOfAnUncappedWallIsNotFreeSpace) {
  Parts wall = boxed("Wall", {block(3, 2.5, 0.4)});
  Mesh& art = wall[0].mesh;
  std::erase_if(art.triangles, [&](const Triangle& triangle) {
    return std::abs(area_vector(art.corners(triangle)).normalized().x()) > 0.9;
  });
  EXPECT_THAT(run_rules(asset_of(wall), {}), testing::IsEmpty());
}

TEST(Harm, AThinPlateOnTrimACardOrOneSlatIsNoFault) {
  EXPECT_EQ(faults_in(fitted("Baseboard", {block(2.5, 0.15, 0.015)})), "");
  EXPECT_EQ(faults_in(fitted("Panelling", {block(4, 2.5, 0.015)})), "");
  EXPECT_EQ(faults_in(prop("Rug", {block(2, 0.005, 1)}, {block(2, 0.02, 1)})), "");
  Slabs pallet{slab(-0.6, -0.5, 0, 0.12, -0.4, 0.4), slab(0.5, 0.6, 0, 0.12, -0.4, 0.4)};
  for (int i = 0; i < 4; ++i)
    pallet.push_back(slab(-0.6, 0.6, 0.12, 0.135, -0.4 + 0.22 * i, -0.26 + 0.22 * i));
  EXPECT_EQ(faults_in(fitted("Pallet", pallet)), "");
  EXPECT_EQ(faults_in(fitted("Grass", {block(0.6, 0.5, 0.001), block(0.001, 0.5, 0.6)})), "");
}

TEST(Harm, AThinRodMattersAsALegAndNotAsAnAerial) {
  EXPECT_THAT(faults_in(fitted("Table", table(0.06, 0.012))), testing::HasSubstr("warning thin-rod"));
  EXPECT_EQ(faults_in(fitted("Radio", {block(0.5, 0.3, 0.2), block(0.008, 0.2, 0.008, 0.3)})), "");
}

TEST(Harm, ABareTableTopIsAWarningAndABareRoofANote) {
  const Slabs whole = table();
  EXPECT_EQ(faults_in(prop("Table", whole, {whole.begin() + 1, whole.end()})), "warning uncovered-mesh");
  const Slabs posts{slab(-3, -2.8, 0, 3, -2, 2), slab(2.8, 3, 0, 3, -2, 2)};
  EXPECT_EQ(faults_in(prop("Shelter", {posts[0], posts[1], block(6, 0.2, 4, 3)}, posts)), "");
}

TEST(FalseAlarms, ASlabUnderFlatArtIsWhereItShouldBe) {
  for (const double size : {2.0, 1000.0})
    EXPECT_EQ(faults_in(prop("Floor", {block(size, 0, size)}, {block(size, 1, size, -1)})), "") << size;
  EXPECT_EQ(faults_in(prop("Floor", {block(4, 0, 4)}, {block(4, 0.2, 4, -0.2).translated(Vec3(9, 0, 0))})),
            "error misaligned-collider");
}

TEST(FalseAlarms, ATinyBoxAKitAndFarAwayShapesAreReadForWhatTheyAre) {
  const auto faults_of = [](const char* name) { return faults_in(import_file(conformance_file(name))); };
  EXPECT_EQ(faults_of("tiny_box.glb"), "");
  EXPECT_EQ(faults_of("kit_pair.glb"), "");
  EXPECT_EQ(faults_of("pane_at_5km.glb"), "warning thin-plate");
  EXPECT_THAT(faults_of("stool_at_100km.glb"), testing::Not(testing::HasSubstr("error")));
}

}  // namespace
}  // namespace hullcheck::test
