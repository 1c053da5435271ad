// Fixing files that scenes place.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

struct Bedroom : Workspace {
  Bedroom() {
    copy_fixture("bed_frame_alone.fbx", "Art/ThirdParty/frame.fbx");
    copy_fixture("mattress_alone.glb", "Art/soft/mattress.glb");
    layout("Art/a.layout.xml", R"(
      <place asset="ThirdParty/frame.fbx" position="2 0 3" rotation="0 30 0"/>
      <place asset="soft\mattress.glb" position="2 0 3" rotation="0 30 0" role="dynamic"/>
      <place asset="ThirdParty/frame.fbx" position="9 0 0" scale="2" name="Giant"/>
      <place asset="soft/mattress.glb" position="9 0 0" scale="2"/>)");
  }

  size_t frame_pieces() const {
    return import_file(path / "Art/ThirdParty/frame.fbx").bodies.at(0).colliders.size();
  }
};

TEST(PlacedFixes, FaultsBetweenFilesAreFixedInEachFileOnce) {
  const Bedroom here;
  EXPECT_EQ(here.run("audit Art/a.layout.xml --format json").json()["summary"]["rules"],
            Json({{"swallowed-body", 2}}));
  EXPECT_EQ(here.run("sim Art/a.layout.xml --scenario spawn").code, 1);
  EXPECT_EQ(here.run("fix Art --out Fixed").code, 0);
  EXPECT_EQ(here.run("audit Fixed --fail-on note").code, 0);
  EXPECT_EQ(
      here.run("fix Art/a.layout.xml --plan plan.json --format json").json()["summary"]["fixes"]["accepted"],
      1);
  EXPECT_EQ(here.run("apply plan.json").code, 0);
  EXPECT_EQ(here.run("audit Art --fail-on note").code, 0);
  EXPECT_EQ(here.frame_pieces(), 2);
}

TEST(PlacedFixes, GoThroughNestedLayoutsAndCanBeUndone) {
  const Bedroom here;
  here.layout("Art/bed.layout.xml", "<place asset='ThirdParty/frame.fbx' rotation='0 90 0' scale='-1 1 1'/>");
  here.layout("Art/b.layout.xml",
              "<place asset='bed.layout.xml' rotation='0 -90 0'/><place asset='soft/mattress.glb'/>");
  EXPECT_EQ(here.run("fix Art/b.layout.xml --write").code, 0);
  EXPECT_EQ(here.findings("Art"), "");
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.frame_pieces(), 1);
}

TEST(PlacedFixes, ObeyTheExclusionsWaiversAndSettingsOfTheFileThatTheyChange) {
  const std::map<std::string, std::string> reasons{
      {"exclude = ['ThirdParty/**']", "which the config excludes"},
      {"waiver = [{rule = 'full-bounds-box', path = 'frame.fbx', reason = 'Meant'}]",
       "full-bounds-box is waived"},
      {"waiver = [{rule = 'swallowed-body', path = 'frame.fbx', reason = 'Meant'}]",
       "swallowed-body is waived"},
      {"override = [{paths = ['ThirdParty'], ignore = ['swallowed-body', 'full-bounds-box']}]", "leave out"},
      {"override = [{paths = ['ThirdParty'], fix.max_pieces = 1}]", "Not fixed"}};
  for (const auto& [config, reason] : reasons) {
    const Bedroom here;
    here.write("Art/hullcheck.toml", config);
    EXPECT_THAT(here.run("fix Art/a.layout.xml --write --all").out, HasSubstr(reason));
    EXPECT_TRUE(here.read("Art/ThirdParty/frame.fbx") == read_file(fixture("bed_frame_alone.fbx"))) << config;
  }
}

TEST(PlacedFixes, ObeyAnExclusionThroughALink) {
  for (const std::string link :
       {"ln -s ThirdParty Art/Link", "mkdir Art/Link; ln -s ../ThirdParty/frame.fbx Art/Link"}) {
    const Bedroom here;
    here.shell(link);
    here.write("Art/hullcheck.toml", "exclude = ['ThirdParty/**']");
    here.layout("Art/a.layout.xml", "<place asset='Link/frame.fbx'/><place asset='soft/mattress.glb'/>");
    EXPECT_THAT(here.run("fix Art --write --all").out, HasSubstr("which the config excludes")) << link;
    EXPECT_EQ(here.frame_pieces(), 1) << link;
  }
}

TEST(PlacedFixes, StartFromTheFixesOfTheAssetsWhicheverSortsFirstAndListEachOnce) {
  const Workspace here;
  here.copy_fixture("bed_frame_alone.fbx", "Props/frame.fbx");
  here.copy_fixture("mattress_alone.glb", "Props/mattress.glb");
  here.layout("Levels/a.layout.xml",
              "<place asset='../Props/frame.fbx'/><place asset='../Props/mattress.glb'/>");
  const Outcome dry = here.run("fix Levels Props --plan plan.json --format json");
  EXPECT_EQ(dry.code, 1);
  EXPECT_EQ(dry.json()["files"][0]["path"], "Levels/a.layout.xml");
  EXPECT_EQ(dry.json()["files"][1]["fixes"].size(), 1);
  EXPECT_EQ(dry.json()["summary"]["fixes"],
            here.run("fix . --out ~/Fixed --format json").json()["summary"]["fixes"]);
  const Outcome applied = here.run("apply plan.json");
  EXPECT_THAT(applied.out, Not(testing::ContainsRegex("Not fixed|not part of this run")));
  EXPECT_EQ(here.findings("."), "");
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.run("fix . --write --fail-on note").code, 0);
}

TEST(PlacedFixes, DoNotWorkRoundAFaultOfThePlacedFile) {
  const Workspace here;
  here.write("big.fbx", fbx_of(prop("Big", {block(0.8, 0.8, 0.8)}, {block(80, 80, 80)})));
  here.write("crate.fbx", fbx_of(fitted("Crate", {block(0.8, 0.8, 0.8)})));
  here.layout("a.layout.xml", "<place asset='big.fbx'/><place asset='crate.fbx' position='3 0 0'/>");
  EXPECT_THAT(here.run("fix a.layout.xml").out,
              HasSubstr("misaligned-collider in big.fbx; fix that file first"));
  EXPECT_EQ(here.run("fix . --write").code, 0);
  EXPECT_EQ(here.findings("."), "");
}

TEST(PlacedFixes, APlanObeysAnExclusionMadeSince) {
  const Bedroom here;
  here.run("fix Art --plan plan.json");
  here.write("Art/hullcheck.toml", "exclude = ['ThirdParty/**']");
  here.run("apply plan.json");
  EXPECT_EQ(here.frame_pieces(), 1);
}

TEST(PlacedFixes, HoldInTheFilesOwnFrame) {
  const Workspace here;
  constexpr double wall = 0.012;
  const Slabs tray{block(0.5, wall, 0.4), slab(-0.25, -0.25 + wall, 0, 0.15, -0.2, 0.2),
                   slab(0.25 - wall, 0.25, 0, 0.15, -0.2, 0.2)};
  here.write("tray.fbx", fbx_of(boxed("Tray", tray)));
  here.write("cube.fbx", fbx_of(fitted("Cube", {block(0.2, 0.2, 0.2)})));
  here.layout("a.layout.xml",
              "<place asset='tray.fbx' scale='3'/><place asset='cube.fbx' position='0 0.1 0'/>");
  ASSERT_EQ(here.findings("a.layout.xml"), "a.layout.xml swallowed-body");
  EXPECT_EQ(here.run("fix a.layout.xml --write").code, 0);
  EXPECT_EQ(here.findings("."), "");
}

TEST(PlacedFixes, MayNotHarmAnyUseInTheRunWhicheverShardOrPlanMakesThem) {
  const Workspace here;
  here.copy_fixture("table_full_bounds.fbx", "table.fbx");
  here.layout("toys.layout.xml", "<place asset='table.fbx' scale='0.15' role='dynamic'/>");
  for (const std::string command : {"fix .", "fix . --shard 1/2", "fix \"$PWD/table.fbx\" toys.layout.xml"})
    EXPECT_THAT(here.run(command).out, testing::ContainsRegex("it would cause thin-.* in .*toys.layout.xml"))
        << command;

  here.layout("toys.layout.xml", "<place asset='table.fbx'/>");
  here.run("fix . --plan plan.json");
  here.layout("toys.layout.xml", "<place asset='table.fbx' scale='0.15' role='dynamic'/>");
  EXPECT_THAT(here.run("apply plan.json").out, HasSubstr("it would cause thin-"));
  EXPECT_EQ(here.run("fix table.fbx --format json").json()["summary"]["fixes"]["accepted"], 1);
}

TEST(PlacedFixes, AreSimulatedAtEveryPlacementThatDiffers) {
  const Bedroom here;
  const Json fix = here.run("fix Art/a.layout.xml --format json").json()["files"][0]["fixes"][0];
  std::set<std::string> cured;
  for (const Json& change : fix["scenarios"]) {
    if (change["before"]["verdict"] == "fail" && change["after"]["verdict"] == "pass")
      cured.insert(change["after"]["body"]);
  }
  EXPECT_THAT(cured, testing::IsSupersetOf({"SM_Mattress", "SM_Mattress (2)"}));
}

}  // namespace
}  // namespace hullcheck::test
