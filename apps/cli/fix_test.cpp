#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

namespace fs = std::filesystem;

// A .gltf with its .bin, and an FBX.
struct Content : Workspace {
  Content() {
    copy_fixture("tv_razor_doubled.gltf", "Art/tv/tv.gltf");
    copy_fixture("tv_razor_doubled.bin", "Art/tv/tv_razor_doubled.bin");
    copy_fixture("bed_swallows_mattress.fbx", "Art/bed.fbx");
    copy_fixture("crate_sound.fbx", "Art/crate.fbx");
  }

  std::string snapshot() const { return shell("find Art -type f | sort | xargs cksum").out; }
};

TEST(FixCommand, PrintsTheDiffAndWritesNothing) {
  const Content here;
  const std::string before = here.snapshot();
  const Outcome outcome = here.run("fix Art");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(
      outcome.out,
      HasSubstr("~ UBX_SM_TV_00  box 120.0 x 2.0 cm, 70.0 cm high -> box 120.0 x 8.0 cm, 70.0 cm high"));
  EXPECT_THAT(outcome.out,
              HasSubstr("volume 3696.0 L -> 1110.4 L, pieces 1 -> 2, centre of mass moves 36.1 cm"));
  EXPECT_EQ(here.run("fix Art --format json").json()["summary"]["fixes"]["accepted"], 3);
  EXPECT_EQ(here.snapshot(), before);
}

TEST(FixCommand, OutHoldsTheChangedFilesAndTheirSideFiles) {
  const Content here;
  Json json = parse_json(here.read("Art/tv/tv.gltf"));
  json["images"] = {{{"uri", "maps/oak%20wood.png"}}};
  here.write("Art/tv/tv.gltf", json.dump());
  here.write("Art/tv/maps/oak wood.png", "picture");
  EXPECT_EQ(here.run("fix Art/ --out Fixed").code, 0);
  EXPECT_EQ(here.shell("cd Fixed; find . -type f | LC_ALL=C sort").out,
            "./bed.fbx\n./tv/maps/oak wood.png\n./tv/tv.gltf\n./tv/tv_razor_doubled.bin\n");
  EXPECT_EQ(here.run("audit Fixed --fail-on warning").code, 0);
  EXPECT_THAT(here.run("fix Art --out Art").out, HasSubstr("would overwrite the source"));
}

TEST(FixCommand, WriteKeepsPermissionsAndUndoRestoresExactly) {
  const Content here;
  const std::string before = here.snapshot();
  fs::permissions(here.path / "Art/bed.fbx", fs::perms(0640));
  EXPECT_EQ(here.run("fix Art --write").code, 0);
  // Wine adds the right to execute.
  EXPECT_EQ(fs::status(here.path / "Art/bed.fbx").permissions(),
            fs::perms(wine_wrapper().empty() ? 0640 : 0750));
  EXPECT_THAT(here.run("fix Art --write").out, HasSubstr("0 fixes verified"));
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.snapshot(), before);
  EXPECT_THAT(here.run("undo").err, HasSubstr("nothing to undo"));
}

TEST(FixCommand, UndoRefusesAFileEditedSince) {
  const Content here;
  here.run("fix Art --write");
  here.write("Art/bed.fbx", "new work");
  const Outcome outcome = here.run("undo");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.out, HasSubstr("Art/bed.fbx has been edited since"));
  EXPECT_EQ(here.read("Art/bed.fbx"), "new work");
  EXPECT_EQ(here.read("Art/tv/tv.gltf"), read_file(fixture("tv_razor_doubled.gltf")));
}

TEST(FixCommand, AReadOnlyFileNeedsTheCheckoutCommand) {
  needs_linux("It runs chmod.");
  const Workspace here;
  const Path file = here.copy_fixture("tv_razor_doubled.fbx", "-tv $(touch owned).fbx");
  fs::permissions(file, fs::perms(0444));
  EXPECT_THAT(here.run("fix . --write").out, HasSubstr("is read-only"));
  EXPECT_EQ(here.run("fix . --write --checkout-command false").code, 1);
  EXPECT_EQ(here.run("fix . --write --checkout-command 'chmod u+w'").code, 0);
  EXPECT_FALSE(exists(here.path / "owned"));
}

TEST(FixCommand, AFullDiskLosesNothing) {
  needs_linux("It fills the disk with ulimit.");
  const Content here;
  const std::string before = here.snapshot();
  // Room for the .bin, but not for the .gltf that goes with it.
  const Outcome outcome = here.shell("bash -c 'ulimit -f 4; hullcheck fix Art --write | tail -n 30'");
  EXPECT_THAT(outcome.out, HasSubstr("2 files not written"));
  EXPECT_EQ(here.snapshot(), before);
}

// strace kills the program at its first rename, then its second, and so on until it gets through.
TEST(FixCommand, AKillAtAnyStepLosesNothing) {
  if (!Workspace().can_trace()) GTEST_SKIP() << "strace cannot run here";
  for (int step = 1, code = 1; code != 0; ++step) {
    ASSERT_LT(step, 30);
    const Content here;
    const std::string before = here.snapshot();
    code = here.shell(fmt::format("ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e "
                                  "inject=/rename:signal=KILL:when={} hullcheck fix Art --write",
                                  step))
               .code;
    EXPECT_EQ(here.run("audit Art --fail-on never").code, 0) << step;
    here.shell("hullcheck undo; find Art -name '.hullcheck-*.tmp' -delete");
    EXPECT_EQ(here.snapshot(), before) << step;
  }
}

TEST(FixCommand, TwoFilesCanShareASideFile) {
  const Content here;
  here.write("Art/tv/twin.gltf", here.read("Art/tv/tv.gltf"));
  const std::string before = here.snapshot();
  EXPECT_EQ(here.shell("hullcheck fix Art --out Fixed && hullcheck audit Fixed && hullcheck fix Art --write "
                       "&& hullcheck audit Art && hullcheck undo")
                .code,
            0);
  EXPECT_EQ(here.snapshot(), before);
}

TEST(FixCommand, WritesNothingOutsideTheFolderGiven) {
  const Workspace here;
  Json json = parse_json(read_file(fixture("tv_razor_doubled.gltf")));
  json["buffers"][0]["uri"] = "../tv_razor_doubled.bin";
  here.write("Art/tv.gltf", json.dump());
  here.copy_fixture("tv_razor_doubled.bin");
  fs::create_symlink(here.copy_fixture("tv_razor_doubled.fbx"), here.path / "Art/link.fbx");
  EXPECT_THAT(here.run("fix Art --write").out, HasSubstr("lies outside the folder"));
  EXPECT_EQ(here.run("audit Art/tv.gltf").code, 0);
  for (const char* name : {"tv_razor_doubled.bin", "tv_razor_doubled.fbx"})
    EXPECT_EQ(here.read(name), read_file(fixture(name)));
}

TEST(ApplyCommand, WritesWhatFixWouldHave) {
  const Content here;
  here.run("fix Art --plan plan.json --out Fixed");
  EXPECT_EQ(here.shell("mkdir elsewhere && cd elsewhere && hullcheck apply ../plan.json").code, 0);
  for (const std::string name : {"bed.fbx", "tv/tv.gltf"})
    EXPECT_TRUE(here.read("Art/" + name) == here.read("Fixed/" + name)) << name;
}

TEST(ApplyCommand, WritesOnlyTheAcceptedFixes) {
  const Content here;
  here.run("fix Art --plan plan.json");
  Json plan = parse_json(here.read("plan.json"));
  plan["files"][0]["fixes"][0]["accepted"] = plan["files"][1]["fixes"][0]["accepted"] = false;
  plan["files"][1]["path"] = "Art\\tv\\tv.gltf";
  here.write("plan.json", "\xEF\xBB\xBF" + plan.dump() + "\r\n");
  here.run("apply plan.json");
  EXPECT_EQ(here.read("Art/bed.fbx"), read_file(fixture("bed_swallows_mattress.fbx")));
  EXPECT_EQ(here.read("Art/tv/tv.gltf"),
            read_file(fixture("tv_razor_doubled.gltf")));  // Its other fix builds on that.
  plan["files"][1]["fixes"][0]["accepted"] = true;
  plan["files"][1]["fixes"][1]["accepted"] = false;
  here.write("plan.json", plan.dump());
  here.run("apply plan.json");
  EXPECT_EQ(faults_in(import_file(here.path / "Art/tv/tv.gltf")), "error thin-plate");
}

TEST(ApplyCommand, RefusesChangedFilesBadShapesAndNewerPlans) {
  const Content here;
  here.run("fix Art --plan plan.json");
  Json plan = parse_json(here.read("plan.json"));
  for (Json& point : plan["files"][0]["fixes"][0]["edits"][1]["shape"]["points"])
    point[2] = point[2].get<double>() / 10;
  here.write("plan.json", plan.dump());
  here.write("Art/tv/tv_razor_doubled.bin", here.read("Art/tv/tv_razor_doubled.bin") + "more");
  const std::string before = here.snapshot();
  EXPECT_THAT(here.run("apply plan.json").out, testing::AllOf(HasSubstr("tv_razor_doubled.bin has changed"),
                                                              HasSubstr("Not fixed: it would cause")));
  EXPECT_EQ(here.snapshot(), before);
  plan["version"] = 99;
  here.write("plan.json", plan.dump());
  EXPECT_THAT(here.run("apply plan.json").err, HasSubstr("plan.json: it is a version 99 plan"));
}

}  // namespace
}  // namespace hullcheck::test
