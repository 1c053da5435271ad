#include <tinyxml2.h>

#include <regex>

#include "audit/test_support.h"
#include "fuzz/targets.h"

namespace hullcheck::test {
namespace {

struct Studio : Workspace {
  Studio() {
    for (const char* name : {"tv_razor_doubled.gltf", "tv_razor_doubled.bin", "bed_swallows_mattress.fbx",
                             "crate_sound.glb", "table_full_bounds.fbx"}) {
      copy_fixture(name, Path("Art") / name);
    }
    write("Art/bad/cut.fbx", read_file(fixture("crate_sound.fbx")).substr(0, 5000));
    write("Art/bad/pointer.glb", "version https://git-lfs.github.com/spec/v1\n");
  }
};

TEST(Batch, OutputIsTheSameAtAnyJobsAndFromTheCache) {
  const Studio here;
  for (const std::string command : {"audit", "sim", "fix"}) {
    const Outcome one = here.run(command + " Art --format json --jobs 1 --no-cache");
    EXPECT_EQ(one.json()["summary"]["unreadable"], 2);
    EXPECT_EQ(one.err, "");
    for (const char* jobs : {"3", "8"})
      EXPECT_EQ(here.run(command + " Art --format json --jobs " + jobs).out, one.out);
  }
}

TEST(Cache, FollowsContentNotTimes) {
  const Studio here;
  const auto errors = [&](const std::string& flags) {
    return here.run("audit Art/tv_razor_doubled.gltf --format json " + flags).json()["summary"]["errors"];
  };
  EXPECT_EQ(errors(""), 2);
  EXPECT_EQ(errors("--set rules.thin-plate.thickness=0.01"), 1);
  here.shell("cd Art; cp -p tv_razor_doubled.bin old");
  here.write("Art/tv_razor_doubled.bin", std::string(here.read("Art/old").size(), '\0'));
  here.shell("cd Art; touch -r old tv_razor_doubled.bin");
  EXPECT_THAT(here.run("audit Art/tv_razor_doubled.gltf").out, HasSubstr("ends in zeros"));
}

TEST(Cache, SurvivesDamageAndConcurrentRunsAndCanBeCleared) {
  const Studio here;
  const std::string expected = here.run("audit Art --no-cache").out;
  EXPECT_EQ(here.shell("for i in 1 2 3 4; do hullcheck audit Art > $i.txt & done; wait; cat 1.txt").out,
            expected);
  EXPECT_EQ(
      here.shell("for f in ~/.cache/hullcheck/results/*; do truncate -s -3 $f; done; hullcheck audit Art")
          .out,
      expected);
  EXPECT_THAT(here.run("clean").out, HasSubstr("Removed 4 cached results"));
  EXPECT_EQ(here.run("audit Art --cache-dir /dev/null/none").out, expected);
}

TEST(Shards, MergeEqualsTheSingleRun) {
  const Studio here;
  here.shell(
      "parallel --will-cite hullcheck audit Art --shard {}/3 --format json --output {}.json ::: 1 2 3");
  for (const std::string format : {"text", "json", "sarif"}) {
    const Outcome merged = here.run("merge 3.json 1.json 2.json --format " + format);
    EXPECT_EQ(merged.out, here.run("audit Art --format " + format).out);
    EXPECT_EQ(merged.code, 1);
  }
  EXPECT_THAT(here.run("merge 1.json 3.json").err, HasSubstr("missing 1 shard of 3: 2"));
  EXPECT_THAT(here.run("merge 1.json 2.json 2.json 3.json").err, HasSubstr("given twice"));
  here.run("audit Art --ignore thin-plate --shard 3/3 --format json --output 3.json");
  EXPECT_THAT(here.run("merge 1.json 2.json 3.json").err, HasSubstr("do not match"));
  EXPECT_EQ(here.run("audit Art --shard 0/3").code, 2);
}

TEST(Inputs, ListsLoopsAndEmptyFolders) {
  needs_linux("Windows allows no such names.");
  const Studio here;
  here.shell(
      "ln -s .. Art/bad/loop; ln -s self.fbx Art/self.fbx; mkdir Empty; cp Art/crate_sound.glb "
      "'Art/two\nlines.glb'");
  EXPECT_EQ(here.run("audit Art Art/bad --format json").json()["summary"]["files"], 8);
  EXPECT_EQ(here.shell("find Art -name '*s.glb' -print0 | hullcheck audit - --format json")
                .json()["summary"]["audited"],
            1);
  here.write("list",
             "\xEF\xBB\xBF"
             "Art\\crate_sound.glb\r\nREADME.md\r\n\r\n");
  EXPECT_THAT(here.run("audit - < list").out, HasSubstr("1 file audited (1 clean), 1 skipped"));
  EXPECT_THAT(here.run("audit Empty").err, HasSubstr("Empty holds no assets"));
}

TEST(Config, TheNearestFileThenOverridesThenFlags) {
  const Studio here;
  EXPECT_EQ(here.run("init").code, 0);
  EXPECT_EQ(here.run("init").code, 2);
  EXPECT_EQ(here.run("audit Art/table_full_bounds.fbx").code, 1);
  here.write("Art/hullcheck.toml",
             "\xEF\xBB\xBF"
             "exclude = [\"bad\\**\"]\r\n[rules.thin-plate]\r\nthickness = 0.01\r\n[[override]]\r\npaths = "
             "['table_*']\r\nrules.full-bounds-box.severity = 'error'\r\n");
  EXPECT_EQ(here.run("audit Art --format json").json()["summary"]["rules"],
            Json::parse(R"({"duplicate-collider": 1, "full-bounds-box": 2, "swallowed-body": 1})"));
  EXPECT_EQ(here.run("audit Art --fail-on never").code, 0);
  EXPECT_EQ(here.run("audit Art/table_full_bounds.fbx").code, 1);
  const Json settings =
      here.run("config Art/table_full_bounds.fbx --max-pieces 3 --format json").json()["settings"];
  EXPECT_EQ(settings["rules.full-bounds-box.severity"]["origin"], "Art/hullcheck.toml:6");
  EXPECT_EQ(settings["fix.max_pieces"]["origin"], "--max-pieces");
  EXPECT_EQ(settings["fail_on"]["origin"], "default");
}

TEST(Config, EveryCommentedDefaultInTheStarterIsValid) {
  const std::string text =
      std::regex_replace(starter_config(), std::regex("\n# ([a-z_]+ = |\\[\\[)"), "\n$1");
  EXPECT_EQ(parse_config(text, config_name).assignments.size(),
            std::ranges::count(all_keys(), false, &Key::runs_code));
}

TEST(Config, AMistakeNamesItsLine) {
  const Studio here;
  const auto complaint = [&](const std::string& text) {
    here.write("hullcheck.toml", text);
    const Outcome outcome = here.run("audit Art");
    return outcome.code == 2 ? outcome.err : "";
  };
  EXPECT_THAT(complaint("\n[rules.thin-plate]\nthicknes = 1"),
              HasSubstr("hullcheck.toml:3: unknown key 'rules.thin-plate.thicknes'; did you mean "
                        "'rules.thin-plate.thickness'?"));
  EXPECT_THAT(complaint("fix.max_pieces = 0"),
              HasSubstr("hullcheck.toml:1: fix.max_pieces = 0: expected a whole number"));
  EXPECT_THAT(complaint("[[waiver]]\nrule = 'thin-plate'"), HasSubstr("needs a `rule` and a `reason`"));
  EXPECT_THAT(complaint("\nversion = 2"), HasSubstr("hullcheck.toml:2: this hullcheck reads version 1"));
  EXPECT_THAT(complaint("a = ["), HasSubstr("hullcheck.toml:1"));
}

TEST(Config, PatternsWorkAsInGitignore) {
  EXPECT_TRUE(path_matches("*.fbx", "a/b/c.fbx") && path_matches("a/**/c.fbx", "a/c.fbx") &&
              path_matches("b/", "a/b/c.fbx") && path_matches("a/?/*", "a/b/c.fbx"));
  EXPECT_FALSE(path_matches("a/*.fbx", "a/b/c.fbx") || path_matches("/b", "a/b/c.fbx") ||
               path_matches("c.fbx", "a/abc.fbx"));
}

TEST(Waivers, HideAFindingKeepItFromFixAndAreReportedWhenUnused) {
  const Studio here;
  here.write(
      "hullcheck.toml",
      "[[waiver]]\nrule = 'full-bounds-box'\npath = 'Art/table*'\nbody = 'SM_T*'\nreason = 'Blocks the way'\n"
      "[[waiver]]\nrule = 'thin-plate'\npath = 'Art/gone.fbx'\nreason = 'Old'\n");
  const Outcome outcome = here.run("audit Art --format json");
  EXPECT_EQ(outcome.json()["summary"]["waived"], 1);
  EXPECT_EQ(outcome.err, "hullcheck: unused waiver at hullcheck.toml:6: thin-plate on Art/gone.fbx (Old)\n");
  EXPECT_EQ(here.run("audit Art/crate_sound.glb").err, "");
  EXPECT_THAT(here.run("fix Art/table_full_bounds.fbx").out, HasSubstr("0 fixes verified"));
}

TEST(Baseline, OnlyNewOrWorseFindingsFail) {
  const Workspace here;
  const auto tv = [](double thickness) {
    return prop("TV", {block(1.2, 0.7, 0.08)}, {block(1.2, 0.7, thickness)});
  };
  here.write("a/Art/tv.fbx", fbx_of(tv(0.02)));
  EXPECT_EQ(here.run("audit a/Art --write-baseline a/known.json").code, 0);
  const auto code = [&] { return here.shell("cd b; hullcheck audit Art --baseline known.json").code; };
  here.shell("mv a b; rm b/Art/tv.fbx");
  here.write("b/Art/moved/tv.fbx",
             fbx_of(moved(tv(0.0199), Transform(rotation_about(up, 1))), FbxForm::ascii, 100));
  EXPECT_EQ(code(), 0);
  here.write("b/Art/moved/tv.fbx", fbx_of(tv(0.01)));
  EXPECT_EQ(code(), 1);
  here.shell("rm -r b/Art/moved");
  here.write("b/Art/tv.fbx", fbx_of(tv(0.02)));
  EXPECT_EQ(code(), 0);
  here.write("b/Art/copy.fbx", fbx_of(tv(0.02)));
  EXPECT_EQ(code(), 1);
}

TEST(Formats, NamesStayText) {
  const Workspace here;
  here.write("=a,b%.fbx", fbx_of(fitted("=cmd|x\n::error::\"<b>&\x01", {block(1, 0.01, 1)})));
  EXPECT_THAT(
      here.run("audit =a* --format csv").out,
      HasSubstr("\r\n\"'=a,b%.fbx\",audited,thin-plate,warning,\"'=cmd|x\\x0a::error::\"\"<b>&\\x01\","));
  const std::string github = here.run("audit . --format github").out;
  EXPECT_TRUE(github.starts_with("::warning file==a%2Cb%25.fbx,title=thin-plate::"));
  EXPECT_EQ(std::ranges::count(github, '\n'), 1);
  tinyxml2::XMLDocument junit;
  ASSERT_EQ(junit.Parse(here.run("audit . --format junit --fail-on warning").out.c_str()),
            tinyxml2::XML_SUCCESS);
  EXPECT_THAT(
      junit.RootElement()->FirstChildElement()->FirstChildElement()->FirstChildElement("failure")->GetText(),
      HasSubstr("\"<b>&\\x01"));
  const Json result = here.run("audit . --format sarif").json()["runs"][0]["results"][0];
  EXPECT_EQ(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "%3Da%2Cb%25.fbx");
  EXPECT_EQ(here.run("audit \"$PWD\" --format sarif").json()["runs"][0]["results"][0]["partialFingerprints"],
            result["partialFingerprints"]);
}

TEST(Fuzz, TheKeptInputsAreReadOrRefused) {
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(Path(HULLCHECK_SOURCE_DIR) / "fuzz/inputs")) {
    if (!entry.is_regular_file()) continue;
    EXPECT_NO_THROW(fuzz::run(entry.path().parent_path().filename().string(), read_file(entry.path())))
        << entry.path();
  }
}

}  // namespace
}  // namespace hullcheck::test
