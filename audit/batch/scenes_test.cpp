// Auditing definitions and their instances.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

struct Yard : Workspace {
  Yard() {
    write("crate.fbx", fbx_of(fitted("Crate", {block(0.8, 0.8, 0.8)})));
    write("floor.glb", glb_of(fitted("Floor", {block(10, 1, 10, -1)})));
  }

  Json first_file(const std::string& arguments) const {
    return run(arguments + " --format json").json()["files"][0];
  }
};

TEST(Scenes, APropSunkAtAnyDepthIsReportedAndSimulated) {
  const Yard here;
  for (const auto& [depth, rule] :
       {std::pair(0.02, "start-penetration"), std::pair(0.05, "start-penetration"),
        std::pair(0.3, "start-penetration"), std::pair(0.7, "swallowed-body")}) {
    here.layout(
        "a.layout.xml",
        fmt::format("<place asset='floor.glb'/><place asset='crate.fbx' position='1 -{} 2'/>", depth));
    EXPECT_EQ(here.findings("."), fmt::format("a.layout.xml {}", rule)) << depth;
    EXPECT_EQ(here.first_file("sim a.layout.xml --scenario sweep")["scenarios"][1]["verdict"], "fail")
        << depth;
    EXPECT_THAT(here.run("fix . --all").out,
                testing::AllOf(HasSubstr("move the prop clear"), HasSubstr("0 fixes verified")));
  }
}

TEST(Scenes, APropPlacedTwiceOnOneSpotIsReported) {
  const Yard here;
  here.layout("a.layout.xml", "<place asset='crate.fbx'/><place asset='crate.fbx'/>");
  EXPECT_THAT(here.run("audit a.layout.xml").out, HasSubstr("delete it if it was placed twice"));
  EXPECT_EQ(here.run("sim a.layout.xml --scenario spawn").code, 1);
}

TEST(Scenes, SceneryMayOverlapAndAKitStaysAKit) {
  const Yard here;
  here.copy_fixture("kit_stacked_at_origin_sound.fbx", "kit.fbx");
  here.layout("a.layout.xml", R"(<place asset='floor.glb'/><place asset='floor.glb' position='3 0 0'/>
    <place asset='crate.fbx' position='0 -0.6 0' role='static'/><place asset='kit.fbx' position='40 0 0' role='dynamic'/>
    <place asset='crate.fbx' position='2 0 0'/><place asset='crate.fbx' position='2 0.8 0' rotation='0 30 0'/>)");
  EXPECT_EQ(here.findings("a.layout.xml"), "");
}

TEST(Scenes, AFaultThatAScaleMakesIsReportedOnceOnTheSceneAndNeverFixedInTheAsset) {
  const Yard here;
  here.layout("a.layout.xml", R"(<place asset='crate.fbx' scale='1 1 0.01' role='dynamic' name='Pane'/>
    <place asset='crate.fbx' scale='-1 1 0.01' role='dynamic' position='5 0 0' rotation='10 20 30'/>
    <place asset='crate.fbx' position='9 0 0'/>)");
  EXPECT_EQ(here.findings("."), "a.layout.xml thin-plate");
  const Json finding = here.first_file("audit .")["findings"][0];
  EXPECT_EQ(finding["severity"], "error");
  EXPECT_EQ(finding["body"], "Pane");
  EXPECT_EQ(finding["uses"], 2);
  EXPECT_EQ(finding["defined_in"], "crate.fbx");
  EXPECT_NEAR(finding["measured"]["thickness"].get<double>(), 0.008, 1e-6);
  EXPECT_THAT(finding["message"].get<std::string>(),
              HasSubstr("line 2 of a.layout.xml places crate.fbx at a scale of 1 x 1 x 0.01"));
  EXPECT_THAT(here.run("fix . --all").out, HasSubstr("0 fixes verified"));
}

TEST(Scenes, AFaultThatARoleMakesIsReportedAndItsFixIsOnlyOffered) {
  const Workspace here;
  here.write("bed.glb", glb_of({{"Bed", bed()}, {"Bed-colonly", bed()}}));
  here.layout("a.layout.xml",
              "<place asset='bed.glb' role='dynamic'/><place asset='bed.glb' position='5 0 0'/>");
  EXPECT_EQ(here.findings("."), "a.layout.xml dynamic-trimesh");
  EXPECT_THAT(here.run("fix .").out, HasSubstr("1 offered for review"));
  EXPECT_EQ(here.run("fix . --all --write").code, 0);
  EXPECT_EQ(here.findings("."), "");
}

TEST(Scenes, APlacementsRoleUndoesATriggerThatOnlyASettingMade) {
  const Workspace here;
  here.write("Props/pane.fbx", fbx_of(fitted("Pane", {block(1, 1, 0.01)})));
  here.write("Props/hullcheck.toml", "role = 'trigger'");
  here.layout("room.layout.xml", "<place asset='Props/pane.fbx' role='dynamic'/>");
  EXPECT_EQ(here.findings("."), "room.layout.xml thin-plate");
}

TEST(Scenes, AFaultThatARoleMakesIsNotBlamedOnTheScale) {
  const Workspace here;
  here.write("bed.glb", glb_of({{"Bed", bed()}, {"Bed-colonly", bed()}}));
  here.layout("a.layout.xml", "<place asset='bed.glb' role='dynamic' scale='1.1'/>");
  EXPECT_THAT(here.run("audit .").out, Not(HasSubstr("Change the scale")));
  EXPECT_THAT(here.run("fix .").out, HasSubstr("1 offered for review"));
}

TEST(Scenes, AFaultThatTheAssetIsExcusedIsStillReportedWhereAScaleMakesItWorse) {
  const std::map<std::string, std::string> scales{
      {"waiver = [{rule = 'thin-plate', path = 'pane.fbx', reason = 'Meant'}]", "0.3"},
      {"override = [{paths = ['pane.fbx'], rules.thin-plate.thickness = 0.018}]", "0.8"}};
  for (const auto& [config, scale] : scales) {
    const Workspace here;
    here.write("pane.fbx", fbx_of(fitted("Pane", {block(1, 1, 0.02)})));
    here.write("hullcheck.toml", config);
    here.layout("a.layout.xml", "<place asset='pane.fbx' scale='1 1 0.95'/>");
    EXPECT_EQ(here.findings("."), "") << config;
    here.layout("a.layout.xml", fmt::format("<place asset='pane.fbx' scale='1 1 {}'/>", scale));
    EXPECT_EQ(here.findings("."), "a.layout.xml thin-plate") << config;
  }
}

TEST(Scenes, AWaiverOrABaselineForOnePlacementDoesNotExcuseAnother) {
  const Yard here;
  const std::string first = "<place asset='crate.fbx' scale='1 1 0.01' name='A'/>";
  here.layout("a.layout.xml", first);
  here.run("audit . --write-baseline known.json");
  EXPECT_EQ(here.findings(". --baseline known.json"), "");
  here.layout("a.layout.xml",
              first + "<place asset='crate.fbx' scale='1 1 0.01' name='B' position='4 0 0'/>");
  EXPECT_EQ(here.findings(". --baseline known.json"), "a.layout.xml thin-plate");
  for (const auto& [waived, left] : {std::pair("A", "B"), std::pair("B", "A")}) {
    here.write(
        "hullcheck.toml",
        fmt::format("waiver = [{{rule = 'thin-plate', path = '*', body = '{}', reason = 'Meant'}}]", waived));
    const Json findings = here.first_file("audit .")["findings"];
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0]["body"], left);
    EXPECT_EQ(findings[0]["uses"], 1);
  }
}

TEST(Scenes, ADefinitionsFaultIsReportedOnceWithItsUsesCounted) {
  const Workspace here;
  here.copy_fixture("tv_razor_doubled.fbx", "tv.fbx");
  here.layout("room.layout.xml",
              "<place asset='tv.fbx'/><place asset='./tv.fbx' position='3 0 0' scale='1.1'/>");
  here.layout("house.layout.xml",
              "<place asset='room.layout.xml'/><place asset='room.layout.xml' position='0 5 0'/>");
  here.layout("shed.layout.xml", "<place asset='tv.fbx' role='dynamic'/>");
  EXPECT_EQ(here.findings("."), "tv.fbx duplicate-collider, tv.fbx thin-plate");
  const std::string whole = here.run("audit . --format json").out;
  EXPECT_EQ(parse_json(whole)["files"][3]["findings"][1]["uses"], 5);
  here.shell("for i in 1 2 3; do hullcheck audit . --shard $i/3 --format json -o $i.json; done");
  EXPECT_EQ(here.run("merge 1.json 2.json 3.json --format json").out, whole);
  EXPECT_THAT(here.run("audit house.layout.xml").out, HasSubstr("were not part of this run"));
}

TEST(Scenes, ANestedLayoutKeepsItsOwnFaultsAndTheOuterReportsWhatItAdds) {
  const Yard here;
  here.layout(
      "pile.layout.xml",
      "<place asset='crate.fbx' name='Low'/><place asset='crate.fbx' position='0 0.7 0' name='High'/>");
  here.layout("yard.layout.xml", "<place asset='pile.layout.xml' name='Pile' rotation='0 45 0' scale='2'/>");
  EXPECT_EQ(here.findings("."), "pile.layout.xml start-penetration");
  here.layout("yard.layout.xml",
              "<place asset='pile.layout.xml' name='Pile' position='0 -0.1 0'/><place asset='floor.glb'/>");
  EXPECT_EQ(here.first_file("audit yard.layout.xml")["findings"].size(), 1);
  EXPECT_EQ(here.first_file("audit yard.layout.xml")["findings"][0]["body"], "Pile/Low");
}

TEST(Scenes, InspectListsEveryPlacementWhereItEndsUp) {
  const Yard here;
  here.layout("in/pile.layout.xml", "<place asset='../crate.fbx' position='1 0 0' scale='1 2 3'/>");
  here.layout(
      "a.layout.xml",
      "<place asset='in/pile.layout.xml' name='Pile' position='0 5 0' rotation='0 90 0' role='dynamic'/>");
  const Json placements = here.first_file("inspect a.layout.xml")["placements"];
  ASSERT_EQ(placements.size(), 2);
  const Json& crate = placements[1];
  const auto point = [](const Json& json) {
    return Vec3(json[0].get<double>(), json[1].get<double>(), json[2].get<double>());
  };
  EXPECT_EQ(crate["name"], "Pile/Crate");
  EXPECT_EQ(crate["asset"], "crate.fbx");
  EXPECT_EQ(crate["role"], "dynamic");
  EXPECT_TRUE(point(crate["position"]).isApprox(Vec3(0, 5, -1)));
  EXPECT_TRUE(point(crate["axes"][0]).isApprox(Vec3(0, 0, -1)));
  EXPECT_TRUE(point(crate["scale"]).isApprox(Vec3(1, 2, 3)));
}

TEST(Scenes, TheCacheFollowsReferencesAndTheirSettings) {
  const Yard here;
  here.write("Props/crate.fbx", here.read("crate.fbx"));
  here.layout("Rooms/b.layout.xml", "<place asset='../Props/crate.fbx'/>");
  here.layout("a.layout.xml", "<place asset='Rooms/b.layout.xml'/><place asset='floor.glb'/>");
  EXPECT_EQ(here.findings("a.layout.xml"), "");
  here.write("Props/crate.fbx", fbx_of(fitted("Crate", {block(0.8, 0.8, 0.8, -0.1)})));
  EXPECT_EQ(here.findings("a.layout.xml"), "a.layout.xml start-penetration");
  here.write("Props/hullcheck.toml", "role = 'static'");
  EXPECT_EQ(here.findings("a.layout.xml"), "");
}

TEST(Scenes, AWorkerReadsAPlacedFileOnceForAllItsScenes) {
  const Yard here;
  if (!here.can_trace()) GTEST_SKIP() << "strace cannot run here";
  for (int i = 0; i < 5; ++i)
    here.layout(fmt::format("{}.layout.xml", i),
                "<place asset='crate.fbx'/><place asset='crate.fbx' position='2 0 0'/>");
  here.shell(traced + std::string("-f -e trace=openat -o log hullcheck audit . -j 1 --no-cache"));
  EXPECT_EQ(here.shell("grep -c crate.fbx log").out, "1\n");
}

TEST(Scenes, LimitsCoverPlacementsAtEveryDepthAndCyclesAreRefused) {
  const Yard here;
  const auto cause = [&](const std::string& arguments) {
    return here.first_file("audit " + arguments).value("cause", "");
  };
  here.layout("0.layout.xml", "");
  for (int i = 1; i <= 40; ++i)
    here.layout(fmt::format("{}.layout.xml", i),
                fmt::format("<place asset='{0}.layout.xml'/><place asset='{0}.layout.xml'/>", i - 1));
  EXPECT_THAT(cause("40.layout.xml"), HasSubstr("limits.nodes"));
  EXPECT_THAT(cause("1.layout.xml --set limits.nodes=1"), HasSubstr("limits.nodes"));
  EXPECT_THAT(cause("12.layout.xml --set limits.depth=8"), HasSubstr("limits.depth"));
  EXPECT_EQ(cause("3.layout.xml"), "");
  here.layout("0.layout.xml", "<place asset='link/1.layout.xml'/>");
  here.shell("ln -s . link");
  EXPECT_EQ(cause("1.layout.xml"), "line 2: 0.layout.xml: line 2: 1.layout.xml: it places itself");
}

TEST(Scenes, AnErrorInALayoutNamesItsLine) {
  const auto refusal = [](const std::string& place) {
    return refusal_of("a.layout.xml", "<layout>\n" + place + "\n</layout>");
  };
  EXPECT_THAT(refusal("<place asset='gone.fbx'/>"), HasSubstr("line 2: gone.fbx: the file is missing"));
  EXPECT_THAT(refusal("<place asset='a.fbx' positon='1 2 3'/>"),
              HasSubstr("line 2: unknown attribute 'positon'; did you mean 'position'?"));
  EXPECT_THAT(refusal("<place asset='a.fbx' position='1,5 2 3'/>"), HasSubstr("line 2: position"));
  EXPECT_THAT(refusal_of("a.layout.xml", "<layout version='2'/>"), HasSubstr("layout version 1"));
}

}  // namespace
}  // namespace hullcheck::test
