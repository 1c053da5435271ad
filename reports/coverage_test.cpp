// No report calls clean what was not checked.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

// A sound crate, with collision of a kind that hullcheck does not read.
void write_partly_read_crate(const Workspace& here) {
  Json gltf = gltf_of(fitted("Crate", {block(1, 1, 1)}));
  gltf["extensionsUsed"] = {"ACME_physics"};
  gltf["nodes"][0]["extensions"]["ACME_physics"] = Json::object();
  here.write("Art/crate.gltf", json_text(gltf));
}

TEST(PartlyChecked, ShowsInEveryFormatAndIsNeverClean) {
  const Workspace here;
  write_partly_read_crate(here);
  const Json report = here.run("audit Art --format json").json();
  EXPECT_EQ(report["files"][0]["status"], "audited");
  EXPECT_EQ(report["files"][0]["unchecked"].size(), 1);
  EXPECT_EQ(report["summary"]["partly_checked"], 1);
  EXPECT_EQ(report["summary"]["clean"], 0);
  EXPECT_THAT(here.run("audit Art").out, HasSubstr("0 clean, 1 partly checked"));
  EXPECT_THAT(here.run("audit Art --format junit").out, HasSubstr("skipped=\"1\""));
  for (const std::string format : {"junit", "sarif", "csv", "github", "html"}) {
    const Outcome outcome = here.run("audit Art --format " + format);
    EXPECT_EQ(outcome.code, 0) << format;
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("partly-checked"), HasSubstr("ACME_physics")))
        << format;
  }
}

TEST(PartlyChecked, FailsUnderRequireCompleteInShardsAndImportsToo) {
  const Workspace here;
  write_partly_read_crate(here);
  EXPECT_EQ(here.run("audit Art --require-complete").code, 3);
  EXPECT_EQ(here.run("sim Art --require-complete").code, 3);
  EXPECT_EQ(here.run("import Art/crate.gltf Out/crate.gltf --require-complete").code, 3);
  here.run("audit Art --require-complete --shard 1/1 --format json -o shard.json");
  EXPECT_EQ(here.run("merge shard.json").code, 3);
  here.copy_fixture("tv_razor_doubled.fbx", "Art/tv.fbx");
  EXPECT_EQ(here.run("audit Art --require-complete").code, 1);
}

TEST(PartlyChecked, ALayoutIsAsCompleteAsWhatItPlaces) {
  const Workspace here;
  write_partly_read_crate(here);
  here.layout("room.layout.xml", "<place asset='Art/crate.gltf'/>");
  EXPECT_EQ(here.run("audit room.layout.xml --require-complete").code, 3);
}

TEST(NotRead, SceneFilesAreCounted) {
  const Workspace here;
  here.copy_fixture("crate_sound.fbx", "Art/crate.fbx");
  for (const char* name : {"Art/a.dae", "Art/b.DAE", "Art/notes.txt"}) here.write(name, "text");
  EXPECT_EQ(here.run("audit Art --format json").json()["summary"]["not_read"], Json({{".dae", 2}}));
  for (const std::string format : {"text", "junit", "sarif", "csv", "github", "html"})
    EXPECT_THAT(here.run("audit Art --format " + format).out, HasSubstr("2 .dae files")) << format;
  EXPECT_EQ(here.run("audit Art").code, 0);
  EXPECT_EQ(here.run("audit Art --require-complete").code, 3);
  EXPECT_EQ(here.run("audit Art/crate.fbx --require-complete").code, 0);
}

TEST(Select, SaysHowManyRulesRan) {
  const Workspace here;
  here.copy_fixture("crate_sound.fbx");
  EXPECT_EQ(here.run("audit . --select thin-plate --format json").json()["summary"]["rules_run"], 1);
  EXPECT_THAT(here.run("audit . --select thin-plate").out, testing::ContainsRegex("1 of [0-9]+ rules"));
}

TEST(ListedPaths, MayBeQuotedByGitAndMustExistUnlessTheyWereNeverOurs) {
  needs_linux("Windows allows no such names.");
  const Workspace here;
  here.copy_fixture("tv_razor_doubled.fbx", "거실 \"TV\".fbx");
  EXPECT_EQ(
      here.shell("git init -q . && git add . && git diff --cached --name-only | hullcheck audit -").code, 1);
  EXPECT_EQ(here.shell("echo Gone | hullcheck audit -").code, 3);
  EXPECT_EQ(here.shell("echo gone.fbx | hullcheck audit -").code, 3);
  EXPECT_EQ(here.shell("echo gone.png | hullcheck audit -").code, 0);
}

TEST(Kinds, OneBodyGetsOneFindingOfAKindAndABaselineSeesOneMore) {
  const Workspace here;
  Slabs collision{block(1, 1, 1), block(0.2, 0.2, 0.2, 0.1), block(0.2, 0.2, 0.2, 0.4)};
  here.write("crate.fbx", fbx_of(prop("Crate", {block(1, 1, 1)}, collision)));
  const Json findings = here.run("audit . --format json").json()["files"][0]["findings"];
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0]["measured"]["count"], 2);
  here.run("audit . --write-baseline known.json");
  EXPECT_EQ(here.findings(". --baseline known.json"), "");
  collision.push_back(block(0.2, 0.2, 0.2, 0.7));
  here.write("crate.fbx", fbx_of(prop("Crate", {block(1, 1, 1)}, collision)));
  EXPECT_EQ(here.findings(". --baseline known.json"), "crate.fbx nested-collider");
}

}  // namespace
}  // namespace hullcheck::test
