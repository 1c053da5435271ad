// Tests of detecting which engine's conventions a file follows, and of Enfusion's conventions.
#include <regex>

#include "model/change.h"
#include "rules/test_support.h"

namespace hullcheck::test {
namespace {

Asset cubes_named(const std::vector<std::string>& names, Engine engine = Engine::any) {
  Parts parts;
  for (const std::string& name : names) parts.emplace_back(name, block(1, 1, 1));
  return asset_of(parts, {.engine = engine});
}

bool has_orphan(const std::vector<std::string>& names, Engine engine = Engine::any) {
  return std::ranges::any_of(cubes_named(names, engine).bodies, &Body::orphan);
}

// An ASCII FBX in which the nodes have these usages, in order.
std::string with_usages(const Parts& parts, const std::vector<std::string>& usages) {
  std::string text = fbx_of(parts, FbxForm::ascii);
  for (const std::string& usage : usages) {
    text = std::regex_replace(text, std::regex(R"(Properties70: +\{\s*\})"),
                              fmt::format(R"(Properties70: {{ P: "usage","KString","","U","{}" }})", usage),
                              std::regex_constants::format_first_only);
  }
  return text;
}

Asset after_changes(const std::string& fbx, const Changes& changes) {
  Project project;
  project.files.replace("a.fbx", share(fbx));
  const World world(project.definition("a.fbx"));
  Edits edits;
  for (const Change& change : changes) edits.push_back(edit_for(change, world));
  project.patch(edits);
  return *project.definition("a.fbx");
}

TEST(Evidence, AnOrphanNeedsSomethingThatPointsToUnreal) {
  EXPECT_FALSE(has_orphan({"Wall", "UCX_Door_00"}));
  EXPECT_TRUE(has_orphan({"Wall", "UCX_Door_00"}, Engine::unreal));
  EXPECT_TRUE(has_orphan({"Wall", "UCX_Wall_00", "UCX_Door_00"}));
  EXPECT_FALSE(has_orphan({"Wall", "UCX_Wall_00", "UCX_Door_00", "UCX_Roof_00"}));
  EXPECT_FALSE(has_orphan({"Wall", "UCX_Wall_00", "UCX_Door_00", "UMC_Wall"}));
}

TEST(Evidence, ANearMissIsAnOrphanUnlessSomethingPointsElsewhere) {
  EXPECT_TRUE(has_orphan({"Crate", "UCX_Crat_00"}));
  EXPECT_TRUE(has_orphan({"SM_Crate", "UCX_Crate"}));
  EXPECT_FALSE(has_orphan({"Cup", "UCX_Cap"}));
  EXPECT_FALSE(has_orphan({"Crate", "UCX_Crat_00", "UTM_Crate"}));
  EXPECT_FALSE(has_orphan({"Crate", "UCX_Crat_00"}, Engine::enfusion));
}

TEST(Evidence, UnrealsImporterIsPredictedOnlyWhereItsNamesAreFollowed) {
  EXPECT_TRUE(cubes_named({"Wall", "UBX_Wall"}).for_unreal);
  EXPECT_FALSE(cubes_named({"Wall", "UBX_Door"}).for_unreal);
  EXPECT_FALSE(cubes_named({"UBX_Wall"}).for_unreal);
}

TEST(Evidence, OutsideUnrealABoxNamedAsACapsuleIsACapsule) {
  const Asset asset = asset_of({{"Guard", block(0.4, 1.8, 0.4)}, {"UCP_body", block(0.4, 1.8, 0.4)}});
  const Round round = asset.bodies.at(0).colliders.at(0).cooked.round.value_or(Round{});
  EXPECT_NEAR(round.top_radius, 0.2, 1e-6);
  EXPECT_NEAR((round.top - round.bottom).norm(), 1.4, 1e-6);
}

TEST(Enfusion, IsKnownByAUsageOrItsOwnPrefix) {
  const Parts parts{{"Tube_LOD0", block(1, 1, 1)}, {"UBX_Periscope", block(1, 1, 1)}};
  EXPECT_EQ(import_bytes("a.fbx", fbx_of(parts)).engine, Engine::any);
  // This usage is on the art, so it does not count.
  EXPECT_EQ(import_bytes("a.fbx", with_usages(parts, {"Prop"})).engine, Engine::any);
  EXPECT_EQ(import_bytes("a.fbx", with_usages(parts, {"", "Prop"})).engine, Engine::enfusion);
  EXPECT_EQ(import_bytes("a.fbx", fbx_of(parts + Parts{{"UTM_Tube", block(1, 1, 1)}})).engine,
            Engine::enfusion);
}

TEST(Enfusion, HelpersAndCoarserLevelsAreNotArt) {
  const Asset asset = cubes_named({"Hut_LOD0", "Far_LOD1", "COM_Hut", "OCC_Hut", "socket_door", "UCS_Post"},
                                  Engine::enfusion);
  ASSERT_EQ(asset.bodies.size(), 1);
  EXPECT_EQ(asset.bodies[0].colliders.at(0).shape.kind, ShapeKind::capsule);
}

TEST(Enfusion, ThePartsOfOneFileNeverCollide) {
  const Parts parts = fitted("Screen", {block(1, 0.6, 0.1, 0.48)}) + fitted("Arm", {block(0.1, 0.5, 0.1)});
  EXPECT_EQ(faults_in(parts), "warning start-penetration");
  EXPECT_EQ(faults_in(asset_of(parts, {.engine = Engine::enfusion})), "");
}

TEST(Enfusion, AUsageIsALayer) {
  const auto layers = [](const std::string& usage) {
    const std::string fbx = with_usages(fitted("Hut", {block(1, 1, 1)}), {"", usage});
    return import_bytes("a.fbx", fbx).bodies.at(0).colliders.at(0).layers;
  };
  EXPECT_THAT(layers("Character").on, testing::ElementsAre("Character"));
  for (const char* usage : {"Character", "BuildingFireView", "PropView", "SomethingNew"})
    EXPECT_FALSE(layers(usage).for_queries) << usage;
  for (const char* usage : {"FireGeo", "FireView", "ViewGeo", "Ladder", "Interaction", "CharNoCollide"})
    EXPECT_TRUE(layers(usage).for_queries) << usage;
}

TEST(Enfusion, WrittenCollidersKeepTheirUsageAndName) {
  const std::string fbx =
      with_usages({{"Hut_LOD0", block(2, 2, 2)}, {"UTM_Walls", block(2, 2, 2)}}, {"", "Building"});
  const Asset after = after_changes(fbx, {{Action::replace, 0, 0, box_shape(box_of(block(2, 1, 2)))},
                                          {Action::add, 0, 0, box_shape(box_of(block(2, 1, 2, 1)))}});
  const std::vector<Collider>& colliders = after.bodies.at(0).colliders;
  ASSERT_EQ(colliders.size(), 2);
  EXPECT_EQ(colliders[0].name, "UTM_Walls");
  EXPECT_EQ(colliders[1].name, "UCX_Hut_00");
  for (const Collider& collider : colliders)
    EXPECT_THAT(collider.layers.on, testing::ElementsAre("Building"));
}

TEST(Enfusion, CollidersOnDifferentBonesNeverCoverEachOther) {
  Parts parts{{"Ladder_LOD0", block(1, 1, 1)},
              {"Lower", Mesh{}},
              {"Upper", Mesh{}},
              {"UBX_Rung01", block(1, 1, 1)},
              {"UBX_Rung02", block(0.5, 0.5, 0.5, 0.2)}};
  parts[3].parent = 1;
  parts[4].parent = 2;
  const std::string plain = fbx_of(parts, FbxForm::ascii);
  const std::string boned =
      std::regex_replace(plain, std::regex("(Lower|Upper)\", \"Mesh"), "$1\", \"LimbNode");
  EXPECT_EQ(faults_in(import_bytes("a.fbx", plain)), "warning nested-collider");
  EXPECT_EQ(faults_in(import_bytes("a.fbx", boned)), "");
}

}  // namespace
}  // namespace hullcheck::test
