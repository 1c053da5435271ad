#include "audit/pipeline/watch.h"

#include <fstream>

#include "audit/batch/batch.h"
#include "audit/test_support.h"
#include "base/text.h"

namespace hullcheck::test {
namespace {

using namespace std::chrono_literals;

// The clock is the test's own, so nothing here waits.
struct WatchedFolder : Scratch {
  Watcher::Time now = Watcher::Time() + 1h;
  Watcher watcher{{{path}, {}, {}, [](const std::vector<Input>& inputs, Configuration& configuration) {
                     return run_batch(Task::audit, plan_batch({}, inputs, configuration));
                   }}};

  // What it tells over the next stretch of time: "+tv.fbx thin-plate" appeared, "-..." cleared.
  std::string news(std::chrono::milliseconds stretch = 3s) {
    std::vector<std::string> lines;
    for (const Watcher::Time end = now + stretch; now < end; now += 200ms) {
      const WatchNews news = watcher.look(now);
      for (const auto& [file, appeared, finding] : news.changes)
        lines.push_back(
            fmt::format("{}{} {}", appeared ? '+' : '-', Path(file).filename().string(), finding.rule));
      lines.insert(lines.end(), news.problems.size(), "problem");
    }
    return fmt::format("{}", fmt::join(lines, ", "));
  }
};

std::string tv_plate(double thickness) {
  return fbx_of(prop("TV", {block(1.2, 0.7, 0.08)}, {block(1.2, 0.7, thickness)}));
}

TEST(Watch, FollowsANestedLayoutToItsAssetsAndTheirSettings) {
  WatchedFolder here;
  here.write(".props/tv.fbx", tv_plate(0.08));
  here.write(".props/room.layout.xml", "<layout><place asset='tv.fbx' scale='1 1 0.5'/></layout>");
  here.write("a.layout.xml", "<layout><place asset='.props/room.layout.xml' scale='1 1 0.5'/></layout>");
  EXPECT_EQ(here.news(), "+a.layout.xml thin-plate");
  here.write(".props/hullcheck.toml", "role = 'trigger'");
  EXPECT_EQ(here.news(), "-a.layout.xml thin-plate");
}

TEST(Watch, TellsOnlyWhatAppearedOrCleared) {
  WatchedFolder here;
  here.write("tv.fbx", fbx_of(doubled_tv()));
  EXPECT_EQ(here.news(200ms), "+tv.fbx duplicate-collider, +tv.fbx thin-plate");
  here.write("tv.fbx", tv_plate(0.01));
  EXPECT_EQ(here.news(), "-tv.fbx duplicate-collider");
  std::filesystem::rename(here.write("tv.tmp", tv_plate(0.08)), here.path / "tv.fbx");
  EXPECT_EQ(here.news(), "-tv.fbx thin-plate");
  here.write("new/deep/poster.fbx", tv_plate(0.01));
  EXPECT_EQ(here.news(), "+poster.fbx thin-plate");
  std::filesystem::remove_all(here.path / "new");
  EXPECT_EQ(here.news(), "-poster.fbx thin-plate");
  EXPECT_EQ(here.watcher.results().size(), 1);
}

TEST(Watch, SeesASaveThatKeepsTheSizeAndTheTime) {
  WatchedFolder here;
  const Path file = here.write("tv.glb", glb_of(prop("Telly", {block(1, 1, 0.5)}, {block(1, 1, 0.5)})));
  EXPECT_EQ(here.news(), "");
  const Path other = here.write("tv.tmp", replaced(read_file(file), "UCX_Telly", "UCX_Tellu"));
  last_write_time(other, last_write_time(file));
  std::filesystem::rename(other, file);
  EXPECT_THAT(here.news(), HasSubstr("+tv.glb orphan-collider"));
}

TEST(Watch, WaitsForASlowOrInterruptedSave) {
  WatchedFolder here;
  const std::string bytes = tv_plate(0.01);
  const Path file = here.write("tv.fbx", bytes);
  EXPECT_EQ(here.news(), "+tv.fbx thin-plate");
  std::ofstream stream(file, std::ios::binary);
  stream << bytes.substr(0, 500) << std::flush;
  EXPECT_EQ(here.news(10s), "");
  stream << bytes.substr(500);
  stream.close();
  EXPECT_EQ(here.news(), "");

  std::filesystem::remove(file);
  EXPECT_EQ(here.news(1s), "");
  here.write("tv.fbx", bytes.substr(0, 500));
  EXPECT_EQ(here.news(1s), "");
  EXPECT_EQ(here.news(), "+tv.fbx unreadable-file");
  here.write("tv.fbx", bytes);
  EXPECT_EQ(here.news(), "-tv.fbx unreadable-file");
}

TEST(Watch, FollowsSideFilesAndConfigs) {
  WatchedFolder here;
  here.copy_fixture("tv_razor_doubled.gltf", "Art/tv.gltf");
  EXPECT_EQ(here.news(), "+tv.gltf unreadable-file");
  here.copy_fixture("tv_razor_doubled.bin", "Art/tv_razor_doubled.bin");
  EXPECT_EQ(here.news(), "-tv.gltf unreadable-file, +tv.gltf duplicate-collider, +tv.gltf thin-plate");
  here.write("hullcheck.toml", "ignore = ['thin-plate']");
  EXPECT_EQ(here.news(), "-tv.gltf thin-plate");
  here.write("hullcheck.toml", "ignore = ['thin-");
  EXPECT_EQ(here.news(), "problem");
  here.write("Art/hullcheck.toml", "exclude = ['*.gltf']");
  EXPECT_EQ(here.news(), "-tv.gltf duplicate-collider");
}

TEST(Watch, TheCommandPrintsLinesAndKeepsThePageCurrent) {
  const Workspace here;
  here.copy_fixture("tv_sound.fbx", "Art/tv.fbx");
  here.write("faulty.tmp", tv_plate(0.01));
  const Outcome outcome = here.shell(R"(mkfifo lines log
    timeout 60 hullcheck watch Art --format json --review page.html >lines 2>log &
    exec 3<lines 4<log
    read -r started <&4 && grep -c '"rule":"thin-plate"' page.html >&2
    mv faulty.tmp Art/tv.fbx
    head -n 1 <&3 && grep -q '"rule":"thin-plate"' page.html && kill $!)");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_EQ(outcome.err, "0\n");
  EXPECT_EQ(outcome.json()["change"], "appeared");
  EXPECT_EQ(outcome.json()["finding"]["rule"], "thin-plate");
  EXPECT_THAT(here.run("watch Absent").err, HasSubstr("Absent: no such file"));
}

}  // namespace
}  // namespace hullcheck::test
