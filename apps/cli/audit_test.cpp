#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

TEST(AuditCommand, ExitCodesFollowTheWorstOutcome) {
  const Workspace here;
  here.copy_fixture("crate_sound.fbx");
  EXPECT_EQ(here.run("audit .").code, 0);
  here.copy_fixture("table_full_bounds.glb");
  EXPECT_EQ(here.run("audit .").code, 0);
  EXPECT_EQ(here.run("audit --fail-on warning .").code, 1);
  here.write("deep/broken.fbx", "version https://git-lfs.github.com/spec/v1\n");
  EXPECT_EQ(here.run("audit .").code, 3);
  here.copy_fixture("tv_razor_doubled_ascii.FBX");
  EXPECT_EQ(here.run("audit .").code, 1);
  EXPECT_EQ(here.run("audit --ignore thin-plate,duplicate-collider .").code, 3);
  for (const char* wrong :
       {"", "audit", "audit nowhere", "audit . --format yaml", "audit . --select thin", "polish"}) {
    EXPECT_EQ(here.run(wrong).code, 2) << wrong;
  }
  EXPECT_THAT(here.run("--version").out, testing::StartsWith("hullcheck 0."));
}

TEST(AuditCommand, JsonFollowsTheSchema) {
  const Workspace here;
  here.copy_fixture("tv_razor_doubled.fbx", "Props/거실 TV.FBX");
  here.write("Props/broken.glb", "glTF");
  const Json report = here.run("audit Props --format json").json();
  EXPECT_EQ(report["schema"], 1);
  EXPECT_EQ(report["summary"]["errors"], 2);
  EXPECT_EQ(report["files"][0]["status"], "unreadable");
  EXPECT_EQ(report["files"][1]["path"], "Props/거실 TV.FBX");
  const Json& plate = report["files"][1]["findings"][1];
  EXPECT_EQ(plate["rule"], "thin-plate");
  EXPECT_EQ(plate["body"], "SM_TV");
  EXPECT_EQ(plate["colliders"][0], "UBX_SM_TV_00");
  EXPECT_NEAR(plate["measured"]["thickness"].get<double>(), 0.02, 1e-6);
}

TEST(AuditCommand, NamesCannotDriveTheTerminal) {
  needs_linux("Windows allows no such names.");
  const Workspace here;
  here.write("a\x1b[2J.fbx", fbx_of(fitted("Rug\x1b]0;owned\x07\xff", {block(1, 0.01, 1)})));
  EXPECT_THAT(here.run("audit .").out,
              testing::AllOf(Not(HasSubstr("\x1b")), HasSubstr("Rug\\x1b]0;owned\\x07\\xff")));
  EXPECT_THAT(here.run("audit . --color always").out, HasSubstr("\x1b[33mwarning"));
  EXPECT_EQ(here.run("audit . --format json").json()["summary"]["warnings"], 1);
}

TEST(InspectCommand, GivesSizesAndNullWhereNothingCooks) {
  const Workspace here;
  here.write("a.glb", glb_of(prop("Crate", {block(1, 2, 3)}, {block(1, 2, 3), block(1, 0, 1)})));
  const Json body = here.run("inspect a.glb --format json").json()["files"][0]["bodies"][0];
  EXPECT_EQ(body["render"],
            Json::parse(R"({"min": [-0.5, 0, -1.5], "max": [0.5, 2, 1.5], "triangles": 12})"));
  EXPECT_EQ(body["colliders"][0]["thickness"], 1);
  EXPECT_EQ(body["colliders"][0]["volume"], 6);
  EXPECT_TRUE(body["colliders"][1]["volume"].is_null());
}

TEST(RulesCommand, ExplainsARuleAndSuggestsASpelling) {
  const Workspace here;
  EXPECT_THAT(here.run("rules thin-plate").out, HasSubstr("thin-plate.thickness = 0.025 m"));
  EXPECT_THAT(here.run("rules thin-palte").err, HasSubstr("did you mean 'thin-plate'?"));
}

TEST(RulesCommand, TheCatalogueInDocsIsCurrent) {
  EXPECT_EQ(Workspace().run("rules --format markdown").out,
            read_file(Path(HULLCHECK_SOURCE_DIR) / "docs/rules.md"))
      << "Run: build/hullcheck rules --format markdown > docs/rules.md";
}

}  // namespace
}  // namespace hullcheck::test
