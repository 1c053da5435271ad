// Workers as real processes.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

struct ManyTables : Workspace {
  ManyTables() {
    for (int i = 0; i < 60; ++i) copy_fixture("table_sound.fbx", fmt::format("{}.fbx", i));
  }
};

// Starts a run in the background, and waits until its worker's id is in $worker.
constexpr const char* with_worker =
    "hullcheck sim . -j 1 --no-cache --format json --set limits.seconds=0.5 >report & run=$!; "
    "until worker=$(tr -d ' ' </proc/$run/task/$run/children) && grep -qs -e --worker /proc/$worker/cmdline "
    "&& grep -qs hullcheck /proc/$worker/comm; "
    "do :; done; ";

std::vector<std::string> causes_in(const Json& report) {
  std::vector<std::string> causes;
  for (const Json& file : report["files"]) {
    if (file.contains("cause")) causes.push_back(file["cause"]);
  }
  return causes;
}

TEST(Workers, ACrashOrAHangCostsItsOwnFileAlone) {
  needs_linux("It finds the worker through /proc.");
  const ManyTables here;
  for (const auto& [signal, cause] :
       {std::pair("KILL", "crashed (Killed)"), std::pair("STOP", "limits.seconds")}) {
    const Json report =
        here.shell(fmt::format("{} kill -{} $worker; wait; cat report", with_worker, signal)).json();
    EXPECT_THAT(causes_in(report), testing::ElementsAre(HasSubstr(cause)));
    EXPECT_EQ(report["summary"]["audited"], 59);
  }
}

#ifndef __SANITIZE_ADDRESS__  // Its allocator reserves its memory in advance.
TEST(Workers, AHogCostsItsOwnFileAlone) {
  const ManyTables here;
  std::filesystem::resize_file(here.path / "3.fbx", 200 * megabyte);
  const Json report = here.run("audit . --format json --set limits.memory_mb=64").json();
  EXPECT_THAT(causes_in(report), testing::ElementsAre(HasSubstr("limits.memory_mb")));
}
#endif

TEST(Workers, NeverOutliveTheRun) {
  needs_linux("It finds the worker through /proc.");
  const ManyTables here;
  const std::string alive = "sleep 0.5; cat /proc/$worker/cmdline 2>/dev/null | wc -c";
  EXPECT_EQ(here.shell(fmt::format("{} kill -STOP $worker; kill -KILL $run; {}", with_worker, alive)).out,
            "0\n");
}

TEST(Workers, TakeJobsLargerThanTheirChannelAndNamesThatAreNotUtf8) {
  needs_linux("Windows allows no such names.");
  const Workspace here;
  for (int i = 0; i < 40; ++i) here.copy_fixture("crate_sound.fbx", fmt::format("caf\xE9 {}.fbx", i));
  here.write("big.toml", "# " + std::string(megabyte, 'x'));
  EXPECT_EQ(here.run("audit . -j 1 --config big.toml --format json").json()["summary"]["clean"], 40);
}

}  // namespace
}  // namespace hullcheck::test
