// With the real git, git-lfs and pre-commit.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

struct WorkingCopy : Workspace {
  WorkingCopy() {
    shell(
        "git init -q . && git config --global user.name Test && git config --global user.email "
        "test@example.com");
    copy_fixture("tv_razor_doubled.fbx", ".git/faulty");
    copy_fixture("tv_sound.fbx", ".git/sound");
  }

  // Git gives a hook's output to standard error.
  Outcome commit(const std::string& before) const {
    // Git for Windows needs no permission to run a hook, but under Wine it is Linux's Git that commits.
    const char* permit =
        wine_wrapper().empty()
            ? ""
            : R"sh( && find "$(git rev-parse --git-path hooks)" -name 'pre-commit*' -exec chmod +x {} +)sh";
    return shell(before + permit + " && git commit -qm change");
  }
};

TEST(Hook, JudgesWhatIsStagedNotTheWorkingCopy) {
  const WorkingCopy here;
  ASSERT_EQ(here.run("hook install").code, 0);
  const Outcome stopped = here.commit("cp .git/faulty './-é $tv.fbx' && git add . && cp .git/sound ./*.fbx");
  EXPECT_EQ(stopped.code, 1);
  EXPECT_THAT(stopped.err, HasSubstr("-é $tv.fbx\n  error duplicate-collider"));
  EXPECT_EQ(here.commit("git add . && cp .git/faulty ./*.fbx").code, 0);
  EXPECT_EQ(here.shell("git commit -qam all").code, 1);
  const Outcome unrelated = here.commit("echo text >notes.txt && git add notes.txt");
  EXPECT_EQ(std::pair(unrelated.code, unrelated.err), std::pair(0, std::string()));
  EXPECT_EQ(here.commit("git rm -qf -- ./*.fbx").code, 0);
}

TEST(Hook, FollowsAChangedSideFileThroughNestedLayouts) {
  const WorkingCopy here;
  here.copy_fixture("tv_razor_doubled.gltf", "Props/tv.gltf");
  here.copy_fixture("tv_razor_doubled.bin", "Props/tv_razor_doubled.bin");
  here.layout("Rooms/room.layout.xml", "<place asset='../Props/tv.gltf'/>");
  here.layout("house.layout.xml", "<place asset='Rooms/room.layout.xml'/>");
  here.commit("git add .");
  const Json files =
      here.shell("echo >>Props/tv_razor_doubled.bin && git add . && hullcheck hook run --format json")
          .json()["files"];
  ASSERT_EQ(files.size(), 3);
  for (const Json& file : files) EXPECT_EQ(file["status"], "audited");
}

TEST(Hook, GatesOnWarningsUntilAConfigOrABaselineSaysOtherwise) {
  const WorkingCopy here;
  here.copy_fixture("table_full_bounds.fbx", "Art/table.fbx");
  EXPECT_EQ(here.commit("cd Art && hullcheck hook install && git add .").code, 1);
  EXPECT_EQ(here.shell("hullcheck audit . --write-baseline known.json && cd Art && hullcheck hook run "
                       "--baseline ../known.json")
                .code,
            0);
  EXPECT_EQ(here.shell("touch hullcheck.toml && hullcheck hook run").code, 0);
  EXPECT_EQ(
      here.commit(
              "echo \"fail_on = 'warning'\" >hullcheck.toml && git add hullcheck.toml && : >hullcheck.toml")
          .code,
      1);
  EXPECT_EQ(here.commit("hullcheck hook install --ignore full-bounds-box,thin-rod").code, 0);
}

TEST(Hook, ABaselineDoesNotExcuseACopyOfAKnownFault) {
  const WorkingCopy here;
  EXPECT_EQ(here.commit("cp .git/faulty old.fbx && hullcheck audit . --write-baseline known.json && "
                        "hullcheck hook install --baseline known.json && git add .")
                .code,
            0);
  EXPECT_EQ(
      here.commit("git mv old.fbx moved.fbx && mkdir .trash && cp .git/faulty .trash/tv.fbx && git add .")
          .code,
      0);
  EXPECT_EQ(here.commit("cp moved.fbx old.fbx && git add .").code, 0);
  EXPECT_EQ(here.commit("cp old.fbx new.fbx && git add .").code, 1);
  EXPECT_THAT(here.commit("rm new.fbx && echo 'fail_onn = 1' >hullcheck.toml && git add .").err,
              HasSubstr("hullcheck.toml:1"));
}

TEST(Hook, ResolvesLfsFilesAndSideFiles) {
  const WorkingCopy here;
  here.copy_fixture("tv_razor_doubled.gltf", "tv/tv.gltf");
  here.copy_fixture("tv_razor_doubled.bin", "tv/tv_razor_doubled.bin");
  ASSERT_EQ(
      here.shell("git lfs install --skip-smudge && git lfs track '*.fbx' '*.bin' && hullcheck hook install")
          .code,
      0);
  EXPECT_THAT(here.commit("cp .git/faulty tv.fbx && git add tv.fbx && rm tv.fbx").err,
              HasSubstr("thin-plate"));
  EXPECT_THAT(here.shell("git show :tv.fbx").out, testing::StartsWith("version https://git-lfs"));
  EXPECT_THAT(here.commit("cp .git/sound tv.fbx && git add tv.fbx .gitattributes tv/tv.gltf").err,
              HasSubstr("its side file tv_razor_doubled.bin is missing"));
  EXPECT_THAT(here.commit("git add .").err, HasSubstr("duplicate-collider"));
  EXPECT_EQ(here.commit("hullcheck fix tv --write && git add .").code, 0);
  EXPECT_THAT(here.commit("truncate -s 100 tv/*.bin && git add .").err,
              HasSubstr("tv/tv.gltf\n  error unreadable-file"));
}

TEST(Hook, AuditsTheLayoutsThatPlaceAChangedAsset) {
  const WorkingCopy here;
  here.copy_fixture("bed_frame_alone.fbx", "frame.fbx");
  here.copy_fixture("mattress_alone.glb", "mattress.glb");
  here.write("room.layout.xml",
             R"(<layout><place asset="frame.fbx"/><place asset="mattress.glb"/></layout>)");
  here.commit("git add . && git rm -q --cached mattress.glb");
  EXPECT_THAT(here.commit("hullcheck hook install && git add .").err, HasSubstr("swallowed-body"));
}

TEST(Hook, AMergeIsNotBlamedForEitherParent) {
  const WorkingCopy here;
  here.commit(
      "touch base && git add . && git commit -qm base && git checkout -qb theirs && cp .git/faulty tv.fbx && "
      "git add .");
  here.commit("git checkout -q - && touch ours && git add .");
  EXPECT_EQ(here.commit("hullcheck hook install && git merge -q --no-commit theirs").code, 0);
}

TEST(Hook, KeepsAnEarlierHookWorkingAndGivesItBack) {
  const WorkingCopy here;
  const std::string earlier = "#!/bin/sh\n. \"$(dirname \"$0\")/dispatch\"\n";
  here.write("my hooks/pre-commit", earlier);
  here.write("my hooks/dispatch", "echo \"ran $(basename \"$0\")\"; test ! -e veto\n");
  here.shell("chmod +x 'my hooks/pre-commit' && git config core.hooksPath 'my hooks'");
  ASSERT_EQ(here.shell("hullcheck hook install && hullcheck hook install").code, 0);
  EXPECT_EQ(here.commit("touch a && git add a").err, "ran pre-commit\n");
  EXPECT_EQ(here.commit("touch veto && git add veto").code, 1);
  EXPECT_EQ(here.run("hook uninstall").code, 0);
  EXPECT_EQ(here.read("my hooks/pre-commit"), earlier);
  EXPECT_EQ(here.shell("ls").out, "a\nmy hooks\nveto\n");
  EXPECT_EQ(here.run("hook uninstall").code, 2);
  EXPECT_THAT(here.shell("git add 'my hooks' && hullcheck hook install").err, HasSubstr("is tracked"));
  EXPECT_THAT(Workspace().run("hook install").err, HasSubstr("run this in a git working copy"));
}

TEST(Hook, TheManifestWorksInThePreCommitFramework) {
  const WorkingCopy here;
  const WorkingCopy tool;
  tool.write(".pre-commit-hooks.yaml", read_file(Path(HULLCHECK_SOURCE_DIR) / ".pre-commit-hooks.yaml"));
  tool.commit("git add .");
  here.write(".pre-commit-config.yaml",
             fmt::format("repos: [{{repo: '{}', rev: '{}', hooks: [{{id: hullcheck}}]}}]", tool.path.string(),
                         tool.shell("git rev-parse HEAD").out.substr(0, 40)));
  EXPECT_THAT(here.commit("pre-commit install && cp .git/faulty ./-TV.FBX && git add .").err,
              HasSubstr("duplicate-collider"));
  EXPECT_EQ(here.commit("cp .git/sound ./-TV.FBX && git add .").code, 0);

  here.write(".pre-commit-config.yaml", "repos: []");
  EXPECT_THAT(
      here.commit("hullcheck hook install && pre-commit install && cp .git/faulty TV.FBX && git add .").err,
      HasSubstr("duplicate-collider"));
  EXPECT_EQ(here.commit("hullcheck hook uninstall").code, 0);
}

}  // namespace
}  // namespace hullcheck::test
