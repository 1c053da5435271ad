// Waivers, overrides, baselines and plans: what each excuses or allows, and no more.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

// Its collider stands two metres from its mesh.
std::string stray_tv(double thickness) {
  return fbx_of(prop("TV", {block(1.2, 0.7, 0.08)}, {block(1.2, 0.7, thickness, 2)}));
}

TEST(Excuses, AWaivedCauseHidesNothing) {
  const Workspace here;
  here.write("tv.fbx", stray_tv(0.02));
  EXPECT_EQ(here.findings("."), "tv.fbx misaligned-collider");
  here.write("hullcheck.toml", "[[waiver]]\nrule = 'misaligned-collider'\nreason = 'Meant'");
  EXPECT_EQ(here.findings("."), "tv.fbx thin-plate");
  EXPECT_EQ(here.findings(". --isolated --ignore misaligned-collider"), "tv.fbx thin-plate");
  EXPECT_EQ(here.run("fix . --format json").json()["files"][0]["fixes"][0]["rule"], "thin-plate");
  EXPECT_EQ(here.run("import tv.fbx out/ --select thin-plate,misaligned-collider --format json")
                .json()["summary"]["waived"],
            1);
}

TEST(Excuses, ABaselinedCauseHidesOnlyWhatWasBehindItThen) {
  const Workspace here;
  here.write("tv.fbx", stray_tv(0.08));
  here.run("audit . --write-baseline thick.json");
  here.write("tv.fbx", stray_tv(0.02));
  here.run("audit . --write-baseline thin.json");
  EXPECT_EQ(here.findings(". --baseline thick.json"), "tv.fbx thin-plate");
  EXPECT_EQ(here.findings(". --baseline thin.json"), "");
  EXPECT_EQ(here.run("audit . --baseline thin.json --format json").json()["summary"]["baselined"], 1);

  Json first_release = parse_json(here.read("thick.json"));
  first_release.erase("lists_hidden");
  here.write("old.json", first_release.dump());
  EXPECT_EQ(here.findings(". --baseline old.json"), "");
}

TEST(Excuses, ADeletedFilesEntriesGoToOneFileAndByNameIfPossible) {
  const Workspace here;
  here.write("Art/tv.fbx", stray_tv(0.08));
  here.shell(
      "hullcheck audit Art --write-baseline known.json; cd Art; mkdir z; cp tv.fbx a.fbx; cp tv.fbx b.fbx; "
      "mv tv.fbx z");
  const std::string both_copies = "a.fbx misaligned-collider, b.fbx misaligned-collider";
  EXPECT_EQ(here.findings("Art --baseline known.json"), both_copies);
  here.shell(
      "for i in 1 2 3; do hullcheck audit Art --baseline known.json --shard $i/3 --format json -o $i.json; "
      "done");
  EXPECT_EQ(here.run("merge 1.json 2.json 3.json").out, here.run("audit Art --baseline known.json").out);
  here.shell("rm -r Art/z");
  EXPECT_EQ(here.findings("Art --baseline known.json"), "b.fbx misaligned-collider");
}

TEST(Excuses, OverridesAndWaiversOnOneLineStayApart) {
  const Workspace here;
  here.write("a.fbx", stray_tv(0.08));
  here.write("b.fbx", stray_tv(0.08));
  here.write("hullcheck.toml",
             "override = [{paths=['a*'], fail_on='never'}, {paths=['b*'], fail_on='error'}]");
  EXPECT_EQ(here.run("audit a.fbx").code, 0);
  EXPECT_EQ(here.run("audit .").code, 1);
  here.write("hullcheck.toml",
             "waiver = [{rule='misaligned-collider', body='TV', reason='x'}, {rule='misaligned-collider', "
             "body='Gone', reason='x'}]");
  EXPECT_EQ(here.run("audit . --format json").json()["summary"]["unused_waivers"].size(), 1);
}

TEST(Plans, AFixThatBuildsOnARejectedOneIsSkippedWithOrWithoutItsRecord) {
  for (const Parts& parts : {doubled_tv(), prop("Bed", bed(), {around(bed()), around(bed())})}) {
    const Workspace here;
    here.write("a.fbx", fbx_of(parts));
    here.run("fix . --plan plan.json");
    Json plan = parse_json(here.read("plan.json"));
    Json& fixes = plan["files"][0]["fixes"];
    EXPECT_EQ(fixes[1]["needs"], Json::array({fixes[0]["id"]}));
    fixes[0]["accepted"] = false;
    here.write("plan.json", plan.dump());
    EXPECT_THAT(here.run("apply plan.json").out,
                HasSubstr("builds on the fix \"Remove the duplicate\", which was rejected"));
    fixes[1].erase("needs");
    here.write("plan.json", plan.dump());
    EXPECT_THAT(here.run("apply plan.json").out, HasSubstr("Not fixed:"));
    EXPECT_TRUE(here.read("a.fbx") == fbx_of(parts));
  }
}

TEST(Plans, FixesOnOneBodyThatDoNotBuildOnEachOtherCanBeChosenFreely) {
  const Workspace here;
  here.write("a.fbx", fbx_of(prop("Shelf", {block(1, 0.08, 1), block(1, 0.08, 1, 1)},
                                  {block(1, 0.02, 1, 0.06), block(1, 0.02, 1, 1.06)})));
  here.run("fix . --plan plan.json");
  Json plan = parse_json(here.read("plan.json"));
  plan["files"][0]["fixes"][0]["accepted"] = false;
  here.write("plan.json", plan.dump());
  EXPECT_THAT(here.run("apply plan.json").out, HasSubstr("1 fix verified, 1 file written"));
  EXPECT_EQ(here.findings("."), "a.fbx thin-plate");
}

}  // namespace
}  // namespace hullcheck::test
