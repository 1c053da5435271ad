// Writing while other programs and other runs use the same files.
#include "audit/write/transaction.h"

#include <fstream>

#include "audit/test_support.h"
#include "base/hash.h"

namespace hullcheck::test {
namespace {

// Any mix of new and replaced files. Another program may save one of them at the last moment, directly or by
// renaming.
RC_GTEST_PROP(Transactions, ReplaceEveryFileOrNoneAndLoseNoSave, ()) {
  const Scratch here;
  const int count = *rc::gen::inRange(1, 5);
  const int victim = *rc::gen::inRange(-1, count);
  const bool saves_by_renaming = *rc::gen::arbitrary<bool>();
  std::map<Path, std::string> expected;
  Transaction transaction;
  for (int i = 0; i < count; ++i) {
    const Path name = here.path / std::to_string(i);
    if (*rc::gen::arbitrary<bool>()) expected[here.write(name, "old")] = "old";
    transaction.files.push_back({name, "fixed", hash_of_file(name)});
    if (victim < 0) expected[name] = "fixed";
  }
  if (victim >= 0) {
    const Path target = transaction.files[victim].target;
    expected[target] = "saved";
    transaction.before_swapping = [&, target] {
      rename(here.write(saves_by_renaming ? "draft" : target, "saved"), target);
    };
    RC_ASSERT_THROWS_AS(commit(transaction), FileChanged);
  } else {
    commit(transaction);
  }
  std::map<Path, std::string> found;
  for (const Path& entry : entries_of(here.path)) found[entry] = read_file(entry);
  RC_ASSERT(found == expected);
}

TEST(Transactions, LeaveAFileThatAnotherProgramIsAboutToWriteTo) {
  const Scratch here;
  const Path file = here.write("a.fbx", "old");
  std::ofstream editor(file, std::ios::in | std::ios::out);
  EXPECT_THAT(
      [&] {
        commit({{{file, "fixed"}}});
      },
      testing::ThrowsMessage<std::runtime_error>(HasSubstr("another program")));
  editor << "new work" << std::flush;
  EXPECT_EQ(read_file(file), "new work");
}

struct Televisions : Workspace {
  explicit Televisions(int count) {
    for (int i = 0; i < count; ++i) copy_fixture("tv_razor_doubled.fbx", fmt::format("Art/{}.fbx", i));
  }

  std::string snapshot() const { return shell("find Art -type f | sort | xargs cksum").out; }

  // Saves the file while hullcheck is paused at the very start of its swap.
  Outcome run_with_a_late_save(const std::string& arguments) const {
    return shell(fmt::format(
        "rm -f log; {} -o log -e trace=renameat2 -e inject=renameat2:delay_enter=1s:when=1 hullcheck {} & "
        "until grep -qs renameat2 log; do sleep 0.02; done; printf saved >Art/0.fbx; wait $!",
        traced, arguments));
  }
};

TEST(Writes, ASaveAtTheLastMomentSurvivesFixAndUndo) {
  const Televisions here(1);
  if (!here.can_trace()) GTEST_SKIP() << "strace cannot run here";
  EXPECT_THAT(here.run_with_a_late_save("fix Art --write").out, HasSubstr("Art/0.fbx changed while"));
  EXPECT_EQ(here.read("Art/0.fbx"), "saved");
  EXPECT_THAT(here.run("undo").err, HasSubstr("nothing to undo"));

  here.copy_fixture("tv_razor_doubled.fbx", "Art/0.fbx");
  here.run("fix Art --write");
  EXPECT_EQ(here.run_with_a_late_save("undo").code, 3);
  EXPECT_EQ(here.shell("cat Art/0.fbx; ls -A Art").out, "saved0.fbx\n");
}

TEST(Writes, WorkWhereTheFileSystemCanNeitherExchangeNorLink) {
  if (!Workspace().can_trace()) GTEST_SKIP() << "strace cannot run here";
  for (const std::string no_links : {"", "-e inject=/^link:error=EPERM"}) {
    const Televisions here(2);
    const std::string before = here.snapshot();
    const std::string on_a_share =
        fmt::format("{} -o /dev/null -e inject=renameat2:error=EINVAL {} hullcheck ", traced, no_links);
    EXPECT_EQ(
        here.shell(fmt::format("{0} fix Art --out New && {0} fix Art --write && diff -r Art New && {0} undo",
                               on_a_share))
            .code,
        0);
    EXPECT_EQ(here.snapshot(), before);
  }
}

TEST(Writes, TwoRunsAtOnceCanBeUndone) {
  const Televisions here(30);
  const std::string before = here.snapshot();
  here.shell("for i in 1 2; do hullcheck fix Art --write --no-sim & done; wait");
  EXPECT_EQ(here.run("audit Art").code, 0);
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.snapshot(), before);
}

TEST(Writes, AnEditedFileIsReportedOnceAndThenBlocksNoOlderUndo) {
  const Televisions here(2);
  const std::string original = here.read("Art/0.fbx");
  here.shell(
      "hullcheck fix Art/0.fbx --write; hullcheck fix Art/1.fbx --write; cp Art/1.fbx fixed; echo work "
      ">Art/1.fbx");
  EXPECT_EQ(here.run("undo").code, 3);
  EXPECT_NE(here.read("Art/0.fbx"), original);
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.read("Art/0.fbx"), original);
  EXPECT_THAT(here.run("undo").out, HasSubstr("Art/1.fbx has been edited"));
  EXPECT_EQ(here.shell("cp fixed Art/1.fbx; hullcheck undo").code, 0);
  EXPECT_EQ(here.read("Art/1.fbx"), original);
}

TEST(Writes, UndoOnAFullDiskExitsWith3AndCanBeTriedAgain) {
  needs_linux("It fills the disk with ulimit.");
  const Televisions here(1);
  const std::string before = here.snapshot();
  here.run("fix Art --write");
  EXPECT_EQ(here.shell("bash -c 'ulimit -f 4; hullcheck undo'").code, 3);
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.snapshot(), before);
}

TEST(Writes, OutNeverReplacesAnInputOrItsSideFile) {
  const Televisions here(1);
  here.copy_fixture("crate_sound.fbx", "Art/old/0.fbx");
  here.copy_fixture("tv_razor_doubled.gltf", "Art/tv.gltf");
  here.copy_fixture("tv_razor_doubled.gltf", "Art/old/other.gltf");
  here.copy_fixture("tv_razor_doubled.bin", "Art/tv_razor_doubled.bin");
  here.copy_fixture("tv_razor_doubled.bin", "Art/old/tv_razor_doubled.bin");
  const std::string before = here.shell("cksum Art/old/*.*").out;
  here.run("fix Art --plan plan.json");
  for (const std::string command : {"fix Art", "fix Art --shard 1/4", "apply plan.json"}) {
    EXPECT_THAT(here.run(command + " --out Art/old").out,
                HasSubstr("Art/old/0.fbx, which is one of the files given"));
    EXPECT_EQ(here.shell("cksum Art/old/*.*").out, before) << command;
  }
}

TEST(Writes, OutRefreshesItsOwnCopiesButNotReadOnlyOnes) {
  needs_linux("It runs chmod.");
  const Televisions here(1);
  here.write("Fixed/0.fbx", "an earlier copy");
  here.shell("chmod a-w Fixed/0.fbx");
  EXPECT_THAT(here.run("fix Art --out Fixed").out, HasSubstr("0.fbx is read-only"));
  EXPECT_EQ(here.run("fix Art --out Fixed --checkout-command 'chmod u+w'").code, 0);
  EXPECT_EQ(here.run("audit Fixed").code, 0);
}

TEST(Writes, AReportToAStreamsNameIsAppended) {
  needs_linux("These names are Linux's.");
  const Televisions here(1);
  for (const std::string output :
       {"/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/5 5>>log", "/proc/self/fd/1 >>log"}) {
    here.write("log", "earlier\n");
    here.run("audit Art -o " + output);
    EXPECT_THAT(here.read("log"), testing::StartsWith("earlier\nArt/0.fbx")) << output;
  }
}

TEST(Writes, ShardsThatWriteOneAfterAnotherCanBeMerged) {
  const Televisions here(4);
  here.shell("for i in 1 2; do hullcheck fix Art --write --shard $i/2 --format json -o $i.json; done");
  EXPECT_EQ(here.run("merge 1.json 2.json --format json").json()["summary"]["written"], 4);
}

}  // namespace
}  // namespace hullcheck::test
