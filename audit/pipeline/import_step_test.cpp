#include "audit/pipeline/import_step.h"

#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

// Its art is as thin as its collision, so its fix waits for review, and a warning remains.
Parts thin_rug() { return fitted("Rug", {block(2, 0.01, 1.4)}); }

TEST(ImportStep, CopiesACleanFileAndFixesAFaultyOne) {
  const Workspace here;
  here.copy_fixture("crate_sound.fbx", "Art/crate.fbx");
  here.copy_fixture("table_full_bounds.fbx", "Art/table.fbx");
  const Outcome copy = here.run("import Art/crate.fbx out/deep/box.fbx");
  EXPECT_EQ(std::pair(copy.code, copy.out + copy.err), std::pair(0, std::string()));
  EXPECT_EQ(here.read("out/deep/box.fbx"), here.read("Art/crate.fbx"));
  EXPECT_THAT(here.run("import Art/table.fbx out").out, HasSubstr("1 fix verified, 1 file written"));
  EXPECT_EQ(here.run("audit out --fail-on warning").code, 0);
  EXPECT_EQ(here.read("Art/table.fbx"), read_file(fixture("table_full_bounds.fbx")));
}

TEST(ImportStep, FailsOnAWarningUnlessAConfigSaysOtherwiseAndLeavesTheDestination) {
  const Workspace here;
  here.write("rug.glb", glb_of(thin_rug()));
  here.write("cut.glb", glb_of(thin_rug()).substr(0, 200));
  here.write("out.glb", "the last good one");
  EXPECT_EQ(here.run("import rug.glb out.glb --depfile out.d").code, 1);
  EXPECT_EQ(here.run("import cut.glb out.glb --depfile out.d").code, 3);
  for (const char* misuse : {"rug.glb rug.glb", "rug.glb out.fbx", "rug.glb out.bin", ". out.glb",
                             "absent.glb out.glb", "rug.glb out.glb --depfile rug.glb"})
    EXPECT_EQ(here.run(fmt::format("import {}", misuse)).code, 2) << misuse;
  EXPECT_EQ(here.read("out.glb"), "the last good one");
  EXPECT_EQ(here.shell("ls -A").out, "cut.glb\nout.glb\nrug.glb\n");

  EXPECT_EQ(here.run("import rug.glb thick.glb --all").code, 0);
  here.write("hullcheck.toml", "exclude = ['cut.glb']");
  EXPECT_EQ(here.run("import rug.glb out.glb").code, 0);
  EXPECT_EQ(here.read("out.glb"), here.read("rug.glb"));
  EXPECT_EQ(here.run("import cut.glb out.glb").code, 0);
}

TEST(ImportStep, SideFilesAreCopiedUnchangedAndListed) {
  const Workspace here;
  Json json = parse_json(read_file(fixture("tv_razor_doubled.gltf")));
  json["buffers"][0]["uri"] = "../data/tv%20$1.bin";
  json["images"] = {{{"uri", "oak.png"}}, {{"uri", "absent.png"}}};
  here.write("Art/tv/tv.gltf", json.dump());
  here.write("Art/tv/oak.png", "picture");
  here.write("Art/hullcheck.toml", "");
  here.copy_fixture("tv_razor_doubled.bin", "Art/data/tv $1.bin");

  EXPECT_EQ(here.run("import Art/tv/tv.gltf out/tv/tv.gltf --depfile tv.d").code, 0);
  EXPECT_EQ(here.run("audit out --fail-on warning").code, 0);
  EXPECT_EQ(here.read("out/data/tv $1.bin"), here.read("Art/data/tv $1.bin"));
  EXPECT_EQ(here.read("tv.d"),
            "out/tv/tv.gltf: \\\n  Art/data/tv\\ $$1.bin \\\n  Art/hullcheck.toml \\\n  Art/tv/oak.png \\\n  "
            "Art/tv/tv.gltf\n");

  EXPECT_EQ(here.run("import Art/tv/tv.gltf Art/tv/fixed.gltf").code, 0);
  EXPECT_THAT(here.run("import Art/tv/tv.gltf out/tv/b.gltf --depfile Art/tv/oak.png").out,
              HasSubstr("would overwrite its own"));
  EXPECT_EQ(here.read("Art/data/tv $1.bin"), read_file(fixture("tv_razor_doubled.bin")));
  EXPECT_THAT(here.run("import Art/tv/tv.gltf flat/tv.gltf").out,
              HasSubstr("outside the destination's folder"));
  EXPECT_FALSE(exists(here.path / "flat") || exists(here.path / "data"));
}

}  // namespace
}  // namespace hullcheck::test
