// What users stored with earlier releases must still open. Each folder of fixtures/stored was written by one,
// and is never edited.
#include "audit/test_support.h"
#include "base/text.h"

namespace hullcheck::test {
namespace {

std::string version_1(const std::string& name) { return read_file(fixture("../stored/v1/" + name)); }

struct OldProject : Workspace {
  OldProject() {
    for (const std::string name :
         {"tv_razor_doubled.fbx", "bed_swallows_mattress.glb", "crate_orphan_typo.fbx"})
      copy_fixture(name, "Art/" + name);
  }
};

TEST(StoredFormats, AVersion1ConfigWithEveryKeyAndItsBaselineAndLayoutOpen) {
  const OldProject here;
  here.write("hullcheck.toml", version_1("config.toml"));
  here.write("baseline.json", version_1("baseline.json"));
  here.write("room.layout.xml", version_1("layout.xml"));
  EXPECT_EQ(here.run("audit Art").code, 1);
  const Json summary = here.run("audit . --baseline baseline.json --format json").json()["summary"];
  EXPECT_EQ(summary["clean"], 4);
  EXPECT_EQ(summary["baselined"], 5);
}

TEST(StoredFormats, AVersion1PlanApplies) {
  const OldProject here;
  here.write("plan.json", version_1("plan.json"));
  EXPECT_EQ(here.run("apply plan.json --format json").json()["summary"]["fixes"]["accepted"], 4);
  EXPECT_EQ(here.run("audit Art --fail-on warning").code, 0);
}

TEST(StoredFormats, AVersion1UndoRecordRestores) {
  const OldProject here;
  const std::string original = here.read("Art/tv_razor_doubled.fbx");
  const std::string record = replaced(version_1("undo.json"), "@FOLDER@", canonical(here.path).string());
  const Path folder = ".local/state/hullcheck/undo/000000001.run";
  here.home.write(folder / "000000000.json", record);
  here.home.write(folder / parse_json(record)["files"][0]["before"].get<std::string>(), original);
  here.write("Art/tv_razor_doubled.fbx", version_1("fixed_tv.bin"));
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.read("Art/tv_razor_doubled.fbx"), original);
}

}  // namespace
}  // namespace hullcheck::test
