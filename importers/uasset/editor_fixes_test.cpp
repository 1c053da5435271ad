// Fixes to packages, from the command line to the editor's stand-in.
#include "importers/uasset/test_support.h"

namespace hullcheck::test::editor_fixes {
namespace {

using testing::AllOf;
using testing::ElementsAre;

// With one box for each slab of collision.
std::string package(const Slabs& art, const Slabs& collision, PackageBuilder builder = {}) {
  std::vector<std::string> boxes;
  for (const Bounds& each : collision) {
    const Bounds box = transformed(each, uasset::from_unreal().inverse());
    boxes.push_back(builder.box_members(box.center(), box.sizes()));
  }
  return builder.build(art, builder.nested("AggGeom", builder.structs("BoxElems", boxes)));
}

struct Game : Workspace {
  std::string files_in(const std::string& folder) const {
    return shell("cd " + folder + " && find . -type f | cut -c3- | LC_ALL=C sort | xargs").out;
  }

  Json entries(const std::string& script = "Out/hullcheck_fixes.py") const {
    const std::string text = read(script);
    const size_t start = text.find("r'''[") + 4;
    return parse_json(text.substr(start, text.rfind("'''") - start));
  }

  // Runs the script twice on these meshes.
  Json in_the_editor(const Json& meshes) const {
    write("project.json", json_text({{"meshes", meshes}}));
    const Outcome outcome = shell(fmt::format(
        "python3 -B '{}/importers/uasset/unreal_stand_in.py' Out/hullcheck_fixes.py project.json 2",
        HULLCHECK_SOURCE_DIR));
    EXPECT_EQ(outcome.err, "");
    return outcome.json();
  }

  // "TV.uasset thin-plate by-hand"
  std::vector<std::string> fixes(const std::string& arguments) const {
    std::vector<std::string> found;
    const Json report = run(arguments + " --format json").json();
    for (const Json& file : report["files"]) {
      for (const Json& fix : file["fixes"]) {
        found.push_back(fmt::format("{} {} {}", path_from(file["path"].get<std::string>()).filename(),
                                    fix["rule"].get<std::string>(), fix["state"].get<std::string>()));
      }
    }
    return found;
  }

  // The crate's collision reaches 2 cm below its art, and so into the floor.
  void add_sunk_crate(bool floor_is_a_package = true) const {
    const Slabs floor{block(6, 0.2, 6, -0.2)};
    const std::string name = floor_is_a_package ? "Floor.uasset" : "Floor.glb";
    write("Content/" + name,
          floor_is_a_package ? package(floor, floor) : glb_of(prop("Floor", floor, floor)));
    write("Content/Crate.uasset", package({block(0.6, 0.6, 0.6)}, {block(0.6, 0.62, 0.6, -0.02)}));
    layout("Content/yard.layout.xml",
           fmt::format(R"(<place asset="{}" role="static"/><place asset="Crate.uasset" role="dynamic"/>)",
                       name));
  }
};

const Json razor = parse_json(
    R"({"shapes": [{"kind": "box", "center": [0, 0, 35], "x": 120, "y": 2, "z": 70, "name": "Screen"}]})");

TEST(EditorFixes, OneScriptFixesEveryMeshOnce) {
  const Game here;
  here.write("Content/Props/TV.uasset", razor_tv(false));
  here.write("Content/TV5.uasset", razor_tv(true));
  const Outcome fix = here.run("fix Content --out Out");
  EXPECT_THAT(fix.out, AllOf(HasSubstr("2 fixes verified (2 for the Unreal editor)"),
                             HasSubstr("run Out/hullcheck_fixes.py in the Unreal editor")));
  EXPECT_EQ(fix.code, 1);  // The faults remain until the script has run.
  EXPECT_EQ(here.files_in("Out"), "hullcheck_fixes.py\n");
  const Json editor = here.in_the_editor({{"/Game/Props/TV.SM_Test", razor}, {"/Game/TV5.SM_Test", razor}});
  for (const Json& mesh : editor["meshes"]) {
    EXPECT_EQ(
        json_text(mesh["shapes"]),
        R"([{"kind":"box","center":[0.0,0.0,35.0],"rotation":[0.0,0.0,0.0],"x":120.0,"y":8.0,"z":70.0,"name":"Screen"}])");
  }
  EXPECT_EQ(editor["events"].size(), 4);
  EXPECT_EQ(editor["log"].back(), "hullcheck: 0 fixed, 2 already fixed, 0 not fixed.");

  const Json file = here.run("fix Content --out Out --format json").json()["files"][0];
  EXPECT_EQ(file["script"], "Out/hullcheck_fixes.py");
  EXPECT_EQ(file["written"], false);
  EXPECT_EQ(file["fixes"][0]["state"], "by-hand");
  EXPECT_THAT(file["fixes"][0]["edits"][0]["editor_values"].get<std::string>(), HasSubstr("Y 8"));
}

RC_GTEST_PROP(EditorFixes, ANameIsOnlyEverText, ()) {
  if (os::is_windows || !wine_wrapper().empty()) RC_SUCCEED("Windows allows no such names.");
  const std::vector<std::string> pieces{
      "'''",          "\"\"\"", "\\", "'", "\n", "\r", "{0}", "r'''[]'''", ";raise SystemExit(7)#",
      "\xEC\x86\x8C", "\\u0027"};
  std::string name = "M";
  for (const std::string& piece :
       *rc::gen::container<std::vector<std::string>>(4, rc::gen::elementOf(pieces)))
    name += piece;
  const Game here;
  here.write(path_from("Content/" + name + ".uasset"),
             package(tv, {block(1.2, 0.7, 0.02)}, {.mesh_name = name}));
  here.run("fix Content --out Out --no-sim");
  RC_ASSERT(here.in_the_editor({{fmt::format("/Game/{0}.{0}", name), razor}})["events"].size() == 2U);
}

TEST(EditorFixes, GeneratedCollisionGoesIntoTheScript) {
  const Game here;
  here.write("Content/Bed.uasset", package(bed(), {}));
  EXPECT_THAT(here.fixes("generate Content --out Out"), ElementsAre("Bed.uasset missing-collision by-hand"));
  EXPECT_EQ(here.entries().size(), 1);
  here.write("Content/Bed.uasset", package(bed(), {around(bed())}));
  EXPECT_THAT(here.fixes("generate Content"), testing::IsEmpty());
  EXPECT_THAT(here.fixes("generate Content --replace"), ElementsAre("Bed.uasset regenerate by-hand"));
}

TEST(EditorFixes, AnOfferedFixNeedsAllOrAPlan) {
  const Game here;
  const Slabs pane{block(1.2, 0.7, 0.01)};
  here.write("Content/Pane.uasset", package(pane, pane));
  // By default, the pane's finding is only a note.
  here.write("hullcheck.toml", "rules.thin-plate.severity = 'error'");
  here.write("Content/TV.uasset", razor_tv(false));
  EXPECT_THAT(here.fixes("fix Content --out Out --plan plan.json"),
              ElementsAre("Pane.uasset thin-plate offered", "TV.uasset thin-plate by-hand"));
  EXPECT_EQ(here.entries().size(), 1);
  here.run("apply plan.json --out Same");
  EXPECT_EQ(here.read("Same/hullcheck_fixes.py"), here.read("Out/hullcheck_fixes.py"));
  here.run("fix Content --out All --all");
  EXPECT_EQ(here.entries("All/hullcheck_fixes.py").size(), 2);

  Json plan = parse_json(here.read("plan.json"));
  for (Json& file : plan["files"]) file["fixes"][0]["accepted"] = !file["fixes"][0]["accepted"].get<bool>();
  here.write("plan.json", json_text(plan));
  EXPECT_THAT(here.run("apply plan.json").out, HasSubstr("never changed in place"));
  EXPECT_THAT(here.fixes("apply plan.json --out Out --rewrite-packages"),
              ElementsAre("Pane.uasset thin-plate by-hand"));
  EXPECT_EQ(here.entries().at(0)["package"], "/Game/Pane");
  EXPECT_EQ(here.files_in("Out"), "Pane.uasset hullcheck_fixes.py\n");
}

TEST(EditorFixes, TheDiffListsNoVertices) {
  const Game here;
  PackageBuilder b;
  const Shape ball = round_shape(ShapeKind::sphere, {Vec3::Zero(), Vec3::Zero(), 30, 30});
  here.write("Content/Ball.uasset",
             b.build({block(0.6, 0.6, 0.6, -0.3)},
                     b.nested("AggGeom", b.array_of_one("ConvexElems", b.hull_members(ball.mesh.points)))));
  const std::string command =
      "fix Content --all --select too-many-vertices --set rules.too-many-vertices.vertices=64";
  EXPECT_THAT(here.run(command).out,
              AllOf(HasSubstr("~ Convex Elements[0]"), Not(HasSubstr("Vertices (")), HasSubstr("--out DIR")));
  EXPECT_THAT(here.run(command + " --format json").out, HasSubstr("\"editor_values\":\"Vertices ("));
}

TEST(EditorFixes, ASceneStartsFromTheFixesOfWhatItPlaces) {
  const Game here;
  const std::string frame = package(bed(), {around(bed())});
  here.write("Content/Bed.uasset", frame);
  here.write("Content/Mattress.uasset", package({mattress()}, {mattress()}));
  here.layout("Content/room.layout.xml",
              R"(<place asset="Bed.uasset"/><place asset="Mattress.uasset" role="dynamic"/>)");
  for (const std::string flags : {"", " --write", " --out Out"}) {
    EXPECT_THAT(here.fixes("fix Content" + flags), ElementsAre("Bed.uasset full-bounds-box by-hand"))
        << flags;
    // The fault remains until the script has run.
    EXPECT_THAT(here.run("fix Content --format json" + flags).out, HasSubstr("swallowed-body")) << flags;
  }
  EXPECT_EQ(here.read("Content/Bed.uasset"), frame);
  EXPECT_EQ(here.files_in("Out"), "hullcheck_fixes.py\n");

  EXPECT_EQ(here.run("fix Content --out Out --rewrite-packages").code, 0);
  EXPECT_EQ(here.files_in("Out"), "Bed.uasset hullcheck_fixes.py\n");
  here.write("Content/Bed.uasset", here.read("Out/Bed.uasset"));
  EXPECT_EQ(here.findings("Content"), "");
}

TEST(EditorFixes, AFaultThatOnlyASceneShowsIsFixedInThePackage) {
  const Game here;
  here.add_sunk_crate();
  EXPECT_THAT(here.fixes("fix Content --out Out --plan plan.json"),
              ElementsAre("yard.layout.xml start-penetration by-hand"));
  EXPECT_EQ(here.files_in("Out"), "hullcheck_fixes.py\n");
  EXPECT_EQ(here.entries().at(0)["package"], "/Game/Crate");
  EXPECT_EQ(here.run("apply plan.json --out Out --rewrite-packages").code, 0);
  here.write("Content/Crate.uasset", here.read("Out/Crate.uasset"));
  EXPECT_EQ(here.findings("Content"), "");
}

TEST(EditorFixes, AFixIsVerifiedInTheScenesThatPlaceItsPackage) {
  const Game here;
  here.write("Content/TV.uasset", razor_tv(false));
  const Slabs wall{block(4, 3, 0.2)};
  here.write("Content/Wall.uasset", package(wall, wall));
  EXPECT_THAT(here.fixes("fix Content"), ElementsAre("TV.uasset thin-plate by-hand"));
  here.layout(
      "Content/room.layout.xml",
      R"(<place asset="TV.uasset" role="dynamic"/><place asset="Wall.uasset" role="static" position="0 0 0.112"/>)");
  EXPECT_THAT(here.run("fix Content --out Out").out,
              HasSubstr("it would cause start-penetration in Content/room.layout.xml"));
  EXPECT_FALSE(exists(here.path / "Out"));
}

TEST(EditorFixes, AWrittenFileDoesNotHideAFaultThatWaitsForTheScript) {
  const Game here;
  here.add_sunk_crate(false);
  const Slabs floor{block(6, 0.2, 6, -0.2)};
  here.write("Content/Floor.glb", glb_of(prop("Floor", floor, {floor[0], floor[0]})));
  const Json files = here.run("fix Content --out Out --format json").json()["files"];
  EXPECT_EQ(files[1]["written"], true);
  EXPECT_EQ(files[2]["fixes"].at(0)["state"], "by-hand");
  EXPECT_EQ(files[2]["findings"].at(0)["rule"], "start-penetration");
}

TEST(EditorFixes, ARefusedPackageCostsOnlyItselfAndStaysInTheScript) {
  const Game here;
  here.write("Content/New.uasset", razor_tv(true));
  here.write("Content/Old.uasset", package(tv, {block(1.2, 0.7, 0.02)}, {.v4 = 511}));
  const Outcome fix = here.run("fix Content --out Out --rewrite-packages --fail-on never");
  EXPECT_THAT(fix.out,
              AllOf(HasSubstr("Rewritten (experimental): Out/New.uasset"),
                    HasSubstr("Old.uasset was not rewritten: it was saved by an Unreal older than 4.16")));
  EXPECT_EQ(fix.code, 3);
  EXPECT_EQ(here.files_in("Out"), "New.uasset hullcheck_fixes.py\n");
  EXPECT_EQ(here.entries().size(), 2);
}

TEST(EditorFixes, APackageIsNeverChangedInPlace) {
  const Game here;
  here.write("Content/TV.uasset", razor_tv(false));
  for (const char* flags : {"", "--write", "--out ''"})
    EXPECT_EQ(here.run(std::string("fix Content --rewrite-packages ") + flags).code, 2) << flags;
  EXPECT_THAT(here.run("fix Content --write").out, HasSubstr("never changed in place"));
  EXPECT_THAT(here.run("fix Content --out Content --rewrite-packages").out,
              HasSubstr("would overwrite the source"));
  EXPECT_EQ(here.read("Content/TV.uasset"), razor_tv(false));
}

TEST(EditorFixes, AScriptThatCannotBeWrittenIsReported) {
  const Game here;
  here.write("Content/TV.uasset", razor_tv(false));
  here.write("Out/hullcheck_fixes.py/in_the_way", "");
  const Outcome fix = here.run("fix Content --out Out --fail-on never");
  EXPECT_THAT(fix.out, HasSubstr("the editor script could not be written"));
  EXPECT_EQ(fix.code, 3);
}

TEST(EditorFixes, ShardsThatShareAFolderKeepTheirOwnScripts) {
  const Game here;
  for (const char* name : {"Content/A.uasset", "Content/B.uasset"}) here.write(name, razor_tv(false));
  for (const char* shard : {"1/2", "2/2"}) here.run(std::string("fix Content --out Out --shard ") + shard);
  EXPECT_EQ(here.files_in("Out"), "hullcheck_fixes_1_of_2.py hullcheck_fixes_2_of_2.py\n");
}

}  // namespace
}  // namespace hullcheck::test::editor_fixes
