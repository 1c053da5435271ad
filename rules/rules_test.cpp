#include <random>

#include "geometry/shape.h"
#include "rules/test_support.h"

namespace hullcheck::test {
namespace {

TEST(Rules, GiveTheFixturesVerdicts) {
  const Json verdicts = parse_json(read_file(fixture("expected.json")));
  for (const auto& [name, expected] : verdicts.items()) {
    const Asset asset = import_file(fixture(name));
    const Findings findings = run_rules(asset, {});
    for (const Json& rule : expected["must"])
      EXPECT_GT(std::ranges::count(findings, rule.get<std::string>(), &Finding::rule), 0) << name << rule;
    for (const Json& rule : expected["must_not"])
      EXPECT_THAT(faults_in(asset), testing::Not(testing::HasSubstr(rule.get<std::string>()))) << name;
    if (expected["must"].empty()) {
      EXPECT_EQ(faults_in(asset), "") << name;
    }
  }
}

RC_GTEST_PROP(Rules, IgnorePlaceTurnMirrorOrderAndUnits, ()) {
  const std::vector<Parts> props{
      doubled_tv(),
      swallowed_mattress(),
      boxed("Table", table()),
      boxed("Door", doorway()),
      fitted("Table", table()),
      fitted("Bed", bed()) + fitted("Mattress", {mattress()}),
      fitted("Table", table()) + fitted("Crate", {block(0.8, 0.8, 0.8)}),
      prop("Crate", {block(1, 1, 1)}, {block(1, 1, 1), block(0.3, 0.3, 0.3, 0.2), block(1, 0, 1)})};
  const Parts& original = props[static_cast<size_t>(any_between(0, props.size()))];
  Parts changed = moved(original, any_motion_or_mirror());
  std::mt19937 random(*rc::gen::arbitrary<uint32_t>());
  std::ranges::shuffle(changed, random);
  for (Part& part : changed) std::ranges::shuffle(part.mesh.triangles, random);
  const std::string file =
      fbx_of(changed, FbxForm::binary, *rc::gen::element(1.0, 2.54, 100.0), *rc::gen::arbitrary<bool>());
  RC_ASSERT(faults_in(import_bytes("a.fbx", file)) == faults_in(original));
  RC_ASSERT(faults_in(changed) == faults_in(original));
}

TEST(ThinPlate, IsAnErrorOnlyWhenAllCollisionIsThinnerThanItsArt) {
  EXPECT_EQ(faults_in(doubled_tv()), "error duplicate-collider, error thin-plate");
  EXPECT_EQ(faults_in(fitted("Rug", {block(2, 0.01, 1)})), "warning thin-plate");
  EXPECT_EQ(faults_in({{"Rug-rigid", block(2, 0.01, 1)}}), "error thin-plate");
  EXPECT_EQ(faults_in(prop("Table", table(), table(0.02))), "warning thin-plate");
}

TEST(ThinPlate, StaysSilent) {
  EXPECT_EQ(faults_in(fitted("Coin", {block(0.03, 0.003, 0.03)})), "");
  EXPECT_EQ(faults_in(fitted("Board", {block(1, 0.025, 1)})), "");
  EXPECT_EQ(faults_in(fitted("Ply", {block(1, 0.015, 1), block(1, 0.015, 1, 0.015)})), "");
  EXPECT_EQ(faults_in({{"Rug-col", block(2, 0.01, 1)}}), "");
  EXPECT_EQ(faults_in(fitted("Rug", {block(2, 0.01, 1)}), {.limits = {{"thin-plate.thickness", 0.005}}}), "");
}

TEST(DuplicateCollider, NeedsNearlyAllOfTheUnion) {
  const auto with_second = [](double width) {
    return faults_in(prop("Crate", {block(1, 1, 1)}, {block(1, 1, 1), block(width, 1, 1)}));
  };
  EXPECT_EQ(with_second(0.96), "error duplicate-collider");
  EXPECT_EQ(with_second(0.94), "warning nested-collider");
  EXPECT_EQ(faults_in(fitted("Red", {block(1, 1, 1)}) + fitted("Blue", {block(1, 1, 1)})), "");
}

TEST(NestedCollider, CountsSeveralHoldersButNotOrdinaryOverlap) {
  const Slabs halves{slab(-1, 0, 0, 1, 0, 1), slab(0, 1, 0, 1, 0, 1)};
  EXPECT_EQ(faults_in(prop("Bench", halves, {halves[0], halves[1], slab(-0.5, 0.5, 0.2, 0.21, 0.2, 0.8)})),
            "warning nested-collider");
  EXPECT_EQ(faults_in(prop("Bench", halves, {halves[0], halves[1], slab(-0.5, 0.5, 0.2, 1.05, 0.2, 0.8)})),
            "");
}

TEST(FullBoundsBox, StaysSilentOnSolidThings) {
  Parts bottomless = boxed("Crate", {block(1, 1, 1)});
  bottomless[0].mesh.triangles.erase(bottomless[0].mesh.triangles.begin() + 4,
                                     bottomless[0].mesh.triangles.begin() + 6);
  EXPECT_EQ(faults_in(bottomless), "");

  const Mesh boulder = round_shape(ShapeKind::sphere, {up, up, 1, 1}).mesh;
  EXPECT_EQ(faults_in({{"Boulder", boulder}, {"UCX_Boulder", block(2, 2, 2)}}), "");

  Slabs stairs;
  for (int i = 0; i < 8; ++i) stairs.push_back(slab(0, 1, 0, 0.18 * (i + 1), 0.28 * i, 0.28 * (i + 1)));
  EXPECT_EQ(faults_in({{"Stairs", stairs}, {"UCX_Stairs", solid_of(mesh_of(stairs)).surface}}), "");
}

TEST(SwallowedBody, AccompaniesItsCauseAndSparesKits) {
  EXPECT_EQ(faults_in(swallowed_mattress()), "error swallowed-body, warning full-bounds-box");
  EXPECT_EQ(faults_in(fitted("Big", {block(1, 1, 1)}) + fitted("Small", {block(0.3, 0.3, 0.3)})), "");
  EXPECT_EQ(faults_in(fitted("Rock_LOD0", {block(1, 1, 1)}) + fitted("Rock_LOD1", {block(0.9, 0.9, 0.9)})),
            "");
}

TEST(EmptyCook, SaysWhetherAnyCollisionIsLeft) {
  const auto problem = [](const Slabs& collision) {
    return run_rules(asset_of(prop("Crate", {block(1, 1, 1)}, collision)), {}).at(0).problem;
  };
  EXPECT_THAT(problem({block(1, 0, 1)}),
              testing::HasSubstr("coplanar), so it cooks to no solid; Crate has no collision left"));
  EXPECT_THAT(problem({block(1, 0, 1), block(1, 1, 1)}), testing::HasSubstr("1 collider left"));
}

}  // namespace
}  // namespace hullcheck::test
