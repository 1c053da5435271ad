#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

// "godot, from Game/project.godot", for the first file.
std::string engine_told_by(const Outcome& outcome) {
  const Json file = outcome.json()["files"][0];
  return file.contains("engine") ? fmt::format("{}, from {}", file["engine"].get<std::string>(),
                                               file["engine_from"].get<std::string>())
                                 : "unknown";
}

std::string engine_beside(const std::string& marker, const std::string& text = "") {
  const Workspace here;
  here.copy_fixture("crate_sound.fbx", "Game/Art/crate.fbx");
  here.write(marker, text);
  return engine_told_by(here.run("audit Game/Art/crate.fbx --format json"));
}

TEST(EngineEvidence, ComesFromAProjectFileOrASideFile) {
  EXPECT_EQ(engine_beside("Game/readme.txt"), "unknown");
  EXPECT_EQ(engine_beside("Other/project.godot"), "unknown");
  EXPECT_EQ(engine_beside("Game/project.godot"), "godot, from Game/project.godot");
  EXPECT_EQ(engine_beside("Game/addon.gproj"), "enfusion, from Game/addon.gproj");
  EXPECT_EQ(engine_beside("Game/ProjectSettings/ProjectVersion.txt"), "unity, from Game/ProjectSettings");
  EXPECT_EQ(engine_beside("Game/Art/crate.xob.meta"), "enfusion, from a .xob.meta side file");
  EXPECT_EQ(engine_beside("Game/Art/crate.fbx.meta"), "unity, from a .meta side file");
  EXPECT_EQ(engine_beside("Game/Art/crate.fbx.import"), "godot, from a .import side file");
  EXPECT_EQ(engine_beside("Game/Art/barrel.fbx.meta"), "unknown");
}

TEST(EngineEvidence, AnUnrealProjectSaysWhichImporterItHas) {
  EXPECT_EQ(engine_beside("Game/My.uproject", R"({"EngineAssociation": "5.4"})"),
            "unreal, from Game/My.uproject");
  EXPECT_EQ(engine_beside("Game/My.uproject", "\xEF\xBB\xBF{\"EngineAssociation\": \"4.27\"}\r\n"),
            "unreal-legacy, from Game/My.uproject");
  EXPECT_EQ(engine_beside("Game/My.uproject", "not JSON"), "unreal, from Game/My.uproject");
}

TEST(EngineEvidence, TheNearestProjectWinsAndASettingBeatsIt) {
  const Workspace here;
  here.copy_fixture("crate_sound.fbx", "Mod/crate.fbx");
  here.write("project.godot", "");
  here.write("Mod/addon.gproj", "");
  EXPECT_THAT(here.run("audit Mod").out, HasSubstr("Engine: enfusion, from Mod/addon.gproj."));
  here.write("hullcheck.toml", "engine = 'unity'");
  EXPECT_THAT(engine_told_by(here.run("audit Mod --format json")), testing::StartsWith("unity, from"));
  EXPECT_THAT(engine_told_by(here.run("audit Mod --engine unreal --format json")),
              testing::StartsWith("unreal, from"));
}

TEST(EngineEvidence, DecidesOrphansInTheCacheAndInTheHook) {
  const Workspace here;
  here.copy_fixture("crate_orphan_typo.fbx", "Art/crate.fbx");
  EXPECT_THAT(here.findings("Art"), HasSubstr("orphan-collider"));
  EXPECT_EQ(here.shell("git init -q . && git add . && hullcheck hook run").code, 1);
  here.write("addon.gproj", "");
  EXPECT_EQ(here.findings("Art"), "");
  EXPECT_EQ(here.shell("git add . && hullcheck hook run").code, 0);
}

TEST(EngineEvidence, EnfusionsEditorGivesTheLayersThatTheFileDoesNot) {
  const Workspace here;
  const Bounds cube = block(1, 1, 1);
  here.write("crate.fbx", fbx_of({{"Crate", cube}, {"UBX_Solid", cube}, {"UCX_Shots", cube}}));
  here.write("crate.xob.meta", "GeometryParam UBX_Solid {\r\n Mass 0\r\n }");
  EXPECT_EQ(here.findings("."), "crate.fbx duplicate-collider");
  here.write("crate.xob.meta", "GeometryParam UCX_Shots {\r\n LayerPreset \"FireGeo\"\r\n }");
  EXPECT_EQ(here.findings("."), "");
}

}  // namespace
}  // namespace hullcheck::test
