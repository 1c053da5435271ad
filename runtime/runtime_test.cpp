#include <btBulletDynamicsCommon.h>

#include "runtime/test_support.h"

namespace hullcheck::test {
namespace {

Parts sound_bed() { return fitted("Bed", bed()) + fitted("Mattress", {mattress()}); }
Parts crate_on_floor(double height) {
  return fitted("Crate", {block(0.8, 0.8, 0.8, height)}) + fitted("Floor", {block(4, 0.2, 4, -0.2)});
}

TEST(Push, TheSafeSpeedMatchesTheClosedForm) {
  for (const double rate : {30, 60, 120}) {
    for (const double thickness : {0.005, 0.02, 0.05, 0.12}) {
      const double expected = rate * (thickness + 0.05) / 2;
      EXPECT_NEAR(outcome("push", panel(thickness), 0, {.rate = rate}).measured.at("safe_speed"), expected,
                  0.04 * expected)
          << thickness << " m at " << rate;
    }
  }
}

TEST(Push, AHullsMarginDoesNotHideAThinPlate) {
  const Mesh disc = round_shape(ShapeKind::cylinder, {{0, 0, 0}, {0, 0.01, 0}, 0.5, 0.5}).mesh;
  EXPECT_NEAR(outcome("push", {{"Disc", disc}, {"UCX_Disc", disc}}).measured.at("safe_speed"), 1.8, 0.1);
}

RC_GTEST_PROP(PushAndSwing, FailARazorAdviseAtTheLimitAndPassTheFixersThickness, ()) {
  const Transform motion = any_motion_or_mirror();
  for (const char* scenario : {"push", "swing"}) {
    RC_ASSERT(outcome(scenario, moved(panel(0.02), motion)).verdict == Verdict::fail);
    RC_ASSERT(outcome(scenario, moved(panel(0.05), motion)).verdict == Verdict::pass);
  }
  RC_ASSERT(outcome("push", moved(panel(0.027), motion)).verdict == Verdict::advice);
}

TEST(PushAndSwing, SkipCoinsAndScenery) {
  EXPECT_EQ(outcome("push", fitted("Coin", {block(0.03, 0.003, 0.03)})).message, "it is under 10 cm long");
  EXPECT_EQ(outcome("swing", fitted("Wall", {block(5, 3, 0.01)})).message, "it is static");
}

TEST(Trace, FailsOnAnEmptyCookAndOnASwallowedBody) {
  EXPECT_EQ(outcome("trace", prop("Crate", {block(1, 1, 1)}, {block(1, 0, 1)})).verdict, Verdict::fail);
  EXPECT_EQ(outcome("trace", swallowed_mattress(), 1).verdict, Verdict::fail);
  EXPECT_EQ(outcome("trace", sound_bed(), 1).verdict, Verdict::pass);
}

TEST(Spawn, ThrowsASwallowedBodyUnlessItSleeps) {
  const ScenarioResult thrown = outcome("spawn", swallowed_mattress(), 1);
  EXPECT_EQ(thrown.verdict, Verdict::fail);
  EXPECT_GT(thrown.measured.at("displacement"), 0.3);
  EXPECT_LT(thrown.measured.at("displacement_asleep"), 1e-6);
  EXPECT_EQ(outcome("spawn", sound_bed(), 1).verdict, Verdict::pass);
  EXPECT_EQ(outcome("spawn", fitted("Table", table()) + fitted("Crate", {block(0.8, 0.8, 0.8)})).verdict,
            Verdict::skip);
}

TEST(Sweep, FindsTheLiftFromStaticAndDynamicBodies) {
  EXPECT_NEAR(outcome("sweep", crate_on_floor(-0.015)).measured.at("lift"), 0.015, 0.003);
  EXPECT_EQ(outcome("sweep", fitted("Top", {block(0.5, 0.5, 0.5, 0.985)}) + fitted("Crate", {block(1, 1, 1)}))
                .verdict,
            Verdict::fail);
  EXPECT_EQ(outcome("sweep", crate_on_floor(0)).verdict, Verdict::pass);
}

TEST(Rest, FailsWhereThingsFloatOrFall) {
  EXPECT_EQ(outcome("rest", boxed("Bed", bed())).verdict, Verdict::fail);
  EXPECT_EQ(outcome("rest", prop("Table", table(), {table()[1]})).verdict, Verdict::fail);
  EXPECT_EQ(outcome("rest", fitted("Bed", bed())).verdict, Verdict::pass);
  EXPECT_EQ(outcome("rest", prop("Rug", {block(2, 0.01, 1)}, {block(2, 0.05, 1)})).verdict, Verdict::pass);
}

TEST(Rest, SaysWhatBecameOfTheCrateAndWhere) {
  const Slabs chair{block(0.5, 0.45, 0.5), slab(-0.25, 0.25, 0, 0.9, -0.3, -0.25)};
  EXPECT_THAT(outcome("rest", prop("Chair", chair, {block(0.5, 0.57, 0.5), chair[1]})).message,
              testing::AnyOf(testing::StartsWith("a crate hovered 11.9 cm above the seat"),
                             testing::StartsWith("a crate hovered 12.0 cm above the seat")));
  EXPECT_THAT(outcome("rest", boxed("Bed", bed())).message, testing::HasSubstr("buried 80.0 cm deep in"));
  EXPECT_EQ(outcome("rest", prop("Chair", chair, {chair[1]})).message, "a crate fell through the seat");
}

TEST(Drop, AdvisesCcdForThinThings) {
  const ScenarioResult thin = outcome("drop", fitted("Tray", {block(0.4, 0.02, 0.3)}));
  EXPECT_EQ(thin.verdict, Verdict::advice);
  EXPECT_EQ(thin.measured.at("failed_cells_with_ccd"), 0);
  EXPECT_EQ(outcome("drop", fitted("Crate", {block(0.5, 0.5, 0.5)})).verdict, Verdict::pass);
}

TEST(Scrape, CountsStepsInTheCollisionNotTimeInContact) {
  Slabs steps;
  for (int i = 0; i < 8; ++i)
    steps.push_back(slab(i, i + 1, 0, 0.5, -0.1 - 0.01 * (i % 2), 0.1 + 0.01 * (i % 2)));
  EXPECT_EQ(outcome("scrape", prop("Rail", {around(steps)}, steps)).verdict, Verdict::advice);
  EXPECT_EQ(outcome("scrape", boxed("Rail", {around(steps)})).measured.at("strikes"), 1);
}

TEST(Recording, HoldsPosesAndOnlyChangesOfState) {
  const ScenarioResult pushed = outcome("push", panel(0.02));
  const Recording& recording = pushed.recording;
  const std::vector<std::string> events = events_of(pushed);
  EXPECT_THAT(events, testing::IsSupersetOf(
                          {"contact entered", "penetration began", "tunnelled", "freed", "contact left"}));
  EXPECT_LE(events.size(), 6);
  EXPECT_GT(recording.actors.at(0).poses.size(), 10);
  EXPECT_EQ(recording.actors.at(1).poses.size(), 1);
}

TEST(Simulate, GivesTheSameBitsEveryTime) {
  const Parts parts = moved(swallowed_mattress(), Transform(rotation_about(up, 0.4)));
  const auto first = simulate(World(asset_of(parts)), 1, {});
  const auto second = simulate(World(asset_of(parts)), 1, {});
  ASSERT_EQ(first.size(), all_scenarios().size());
  for (size_t i = 0; i < first.size(); ++i) EXPECT_EQ(first[i].measured, second[i].measured);
}

TEST(Runtime, NeitherChangesNorHeedsBulletsGlobalThreshold) {
  const World scene(asset_of(doubled_tv()));
  const auto outcomes = [&](double threshold) {
    const double usual = std::exchange(gContactBreakingThreshold, threshold);
    std::vector<std::map<std::string, double>> measures;
    for (const ScenarioResult& result : simulate(scene, 0, {})) measures.push_back(result.measured);
    EXPECT_EQ(std::exchange(gContactBreakingThreshold, usual), threshold);
    return measures;
  };
  EXPECT_EQ(outcomes(0.25), outcomes(1e-6));
}

}  // namespace
}  // namespace hullcheck::test
