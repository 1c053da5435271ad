// Files with many bodies, where the shortcuts that keep the cost linear must not change the answers.
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

Parts repeated(int count, const Vec3& step, const std::function<Parts(const std::string&)>& make) {
  Parts parts;
  for (int i = 0; i < count; ++i)
    parts = parts + moved(make(fmt::format("Prop{}x", i)), Transform(Eigen::Translation3d(i * step)));
  return parts;
}

Parts thin_tv(const std::string& name) {
  return prop(name, {block(1.2, 0.7, 0.08)}, {block(1.2, 0.7, 0.02)});
}
Parts unit_cube(const std::string& name) { return fitted(name, {block(1, 1, 1)}); }
Parts wide_floor() { return fitted("Floor", {slab(-2, 200, -0.5, 0, -2, 2)}); }

TEST(Crowds, AStackedKitHidesNoFaultBesideIt) {
  const Workspace here;
  const Parts beside = moved(prop("Crate", {block(0.3, 0.3, 0.3)}, {block(0.4, 0.3, 0.3)}),
                             Transform(Eigen::Translation3d(0.66, 0, 0)));
  here.write("kit.glb", glb_of(repeated(40, Vec3::Zero(), unit_cube) +
                               moved(swallowed_mattress(), Transform(Eigen::Translation3d(9, 0, 0)))));
  EXPECT_EQ(here.findings("kit.glb"), "kit.glb full-bounds-box, kit.glb swallowed-body");
  here.write("kit.glb", glb_of(repeated(40, Vec3::Zero(), unit_cube) + beside));
  EXPECT_THAT(here.run("audit kit.glb").out, HasSubstr("Crate's collision starts 4.0 cm inside"));
}

TEST(Crowds, AHeapOfPlacementsHasFindingsInProportion) {
  const Workspace here;
  here.write("cube.glb", glb_of(unit_cube("Cube")));
  std::string places;
  for (int i = 0; i < 100; ++i) places += R"(<place asset="cube.glb" role="dynamic"/>)";
  here.layout("heap.layout.xml", places);
  EXPECT_EQ(here.run("audit .").code, 1);
  here.run("audit . --write-baseline known.json");
  EXPECT_LT(parse_json(here.read("known.json"))["findings"].size(), 100 * 2 * 16);
  EXPECT_EQ(here.run("audit . --baseline known.json").code, 0);
}

TEST(Crowds, EachOfManyOrphansFindsTheMeshAtItsPlace) {
  const Workspace here;
  const auto misnamed = [](const std::string& name) {
    Parts parts = unit_cube(name);
    parts.back().name = "UCX_Porp" + name.substr(4) + "_00";
    return parts;
  };
  here.write("many.glb", glb_of(repeated(300, {2, 0, 0}, misnamed)));
  EXPECT_EQ(here.run("fix many.glb --no-sim --write --format json").json()["summary"]["fixes"]["accepted"],
            300);
  EXPECT_EQ(here.findings("many.glb"), "");
}

TEST(Crowds, PropsThatAreSunkInOneFloorAreEachTrimmedAndProven) {
  const Workspace here;
  const auto sunk = [](const std::string& name) {
    return prop(name, {block(0.5, 0.5, 0.5)}, {block(0.5, 0.52, 0.5, -0.02)});
  };
  here.write("room.glb", glb_of(wide_floor() + repeated(6, {2, 0, 0}, sunk)));
  const Json fixes = here.run("fix room.glb --write --format json").json()["files"][0]["fixes"];
  ASSERT_EQ(fixes.size(), 6);
  for (const Json& fix : fixes) EXPECT_EQ(fix["grade"], "proven");
  EXPECT_EQ(here.findings("room.glb"), "");
}

// The work is many times the limit on any machine. How much of it gets done is not asserted.
TEST(TimeLimit, AFixKeepsItsFindingsAndWhatItFinished) {
  const Workspace here;
  here.write("room.glb", glb_of(wide_floor() + repeated(99, {2, 0, 0}, thin_tv)));
  const Outcome outcome = here.run("fix room.glb --write --format json --set limits.seconds=1 --rate 2000");
  const Json report = outcome.json();
  EXPECT_EQ(report["files"][0]["status"], "audited");
  EXPECT_THAT(outcome.out, HasSubstr("raise limits.seconds"));
  EXPECT_EQ(report["summary"]["errors"].get<int>() + report["summary"]["fixes"]["accepted"].get<int>(), 99);
  EXPECT_EQ(here.run("audit room.glb --format json").json()["summary"]["errors"],
            report["summary"]["errors"]);
}

TEST(TimeLimit, AWorkerThatOnlyWaitsIsNotCharged) {
  needs_linux("It stops the worker with a signal.");
  const Workspace here;
  here.write("room.glb", glb_of(wide_floor() + repeated(2, {2, 0, 0}, thin_tv)));
  const Outcome outcome = here.shell(
      "hullcheck fix room.glb --set limits.seconds=3 & run=$!; "
      "until grep -qs -e --worker /proc/$(tr -d ' ' </proc/$run/task/$run/children)/cmdline || ! kill -0 "
      "$run; do :; done; "
      "worker=$(cat /proc/$run/task/$run/children); kill -STOP $worker; sleep 3.5; kill -CONT $worker; wait");
  EXPECT_THAT(outcome.out, HasSubstr("2 fixes verified"));
}

}  // namespace
}  // namespace hullcheck::test
