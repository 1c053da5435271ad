#include "runtime/carry/carriers.h"
#include "runtime/test_support.h"

namespace hullcheck::test {
namespace {

using runtime::CarryInput;
using testing::HasSubstr;

Parts couch() { return fitted("Couch", {block(2, 0.7, 0.7)}); }

// A 2 m beam in its carriers' hands, with nothing in its way.
struct OpenFloor {
  SimSettings settings;
  runtime::PhysicsWorld world{settings.rate, nullptr};
  runtime::SweptProp beam{world, settings.carry, 1, {}};
  runtime::Carriers carriers;

  explicit OpenFloor(size_t count, const CarrySettings& carry = {})
      : settings{.carry = carry}, carriers(settings, count, 2, {}) {
    world.add_box({2, 0.2, 0.2}, runtime::Motion::free, Transform::Identity());
  }

  void keep_on(const runtime::CarryInputs& inputs, int steps) {
    for (int step = 0; step < steps; ++step) carriers.step(inputs, beam);
  }
};

TEST(Carriers, TheLeashFadesOnlyOutwardInputOverItsShoulder) {
  const Vec3 walk(1, 0, 1);
  const auto left_at = [&](double offset) { return runtime::leashed(walk, {offset, 0, 0}, {}); };
  EXPECT_TRUE(left_at(0.53).isApprox(walk));
  EXPECT_TRUE(left_at(0.58).isApprox(Vec3(0.5, 0, 1)));
  EXPECT_TRUE(left_at(0.7).isApprox(Vec3(0, 0, 1)));
  EXPECT_TRUE(left_at(-0.7).isApprox(walk));
}

TEST(Carriers, TheOneWhoStandsIsThePivot) {
  OpenFloor floor(2);
  floor.keep_on({CarryInput{}, CarryInput{{0, 0, -1}}}, 30);
  EXPECT_NEAR(floor.beam.stance().heading, std::atan2(0.5, 2), 1e-6);
  EXPECT_LT((floor.carriers.grip(0, floor.beam.stance()) - Vec3(-1, 0, 0)).norm(), 0.06);
}

TEST(Carriers, ATowFlickersOnlyIfItsLagIsInsideTheArrivalRadius) {
  const auto tows_with = [](double arrival_radius) {
    OpenFloor floor(2, {.arrival_radius = arrival_radius});
    floor.keep_on({CarryInput{}, CarryInput{{2.5, 0, 0}}}, 120);
    return floor.carriers.tows_started;
  };
  EXPECT_EQ(tows_with(0.08), 1);
  EXPECT_GT(tows_with(0.25), 5);
}

TEST(Carriers, OneCarrierSwingsThePropRoundOnAnArc) {
  OpenFloor floor(1);
  const double reach = floor.carriers.position(0).norm();
  for (int step = 1; step <= 60; ++step) {
    floor.keep_on({CarryInput{.view_heading = radians(179)}}, 1);
    EXPECT_NEAR(floor.beam.stance().heading, radians(2 * step), 1e-6);
    EXPECT_NEAR((floor.beam.stance().position - floor.carriers.position(0)).norm(), reach, 1e-6);
  }
}

TEST(Carriers, PitchIsFoldedAndClampedAndASteepStepIsDiscarded) {
  EXPECT_NEAR(runtime::folded_pitch(144), 36, 1e-9);
  EXPECT_NEAR(runtime::folded_pitch(350), -10, 1e-9);
  OpenFloor floor(2);
  floor.keep_on({CarryInput{}, CarryInput{.view_pitch = 80}}, 1);
  EXPECT_NEAR(floor.beam.stance().tilt, std::asin(0.7 / 2), 1e-9);
  floor.keep_on({CarryInput{.view_pitch = -45}, CarryInput{.view_pitch = 45}}, 1);
  EXPECT_NEAR(floor.beam.stance().tilt, std::asin(0.7 / 2), 1e-9);
}

TEST(Carry, InventsADoorwayOnlyIfNoRealOneIsKnown) {
  EXPECT_EQ(outcome("carry", couch()).verdict, Verdict::pass);
  EXPECT_EQ(outcome("carry", prop("Couch", {block(2, 0.8, 0.9)}, {block(2, 0.8, 1.3)})).verdict,
            Verdict::advice);
  EXPECT_EQ(outcome("carry", couch(), 0, {}, fitted("Wall", wall_with_a_door(0.75))).verdict, Verdict::pass);
  const ScenarioResult narrow = outcome("carry", couch(), 0, {}, fitted("Wall", wall_with_a_door(0.5)));
  EXPECT_EQ(narrow.verdict, Verdict::advice);
  EXPECT_THAT(narrow.message, HasSubstr("stuck in the doorway of Wall (50.0 cm wide"));
}

TEST(Carry, FailsWhereOnlyTheCollisionSticks) {
  const Parts wall = prop("Wall", wall_with_a_door(0.9), wall_with_a_door(0.5));
  const ScenarioResult result = outcome("carry", couch(), 0, {}, wall);
  EXPECT_EQ(result.verdict, Verdict::fail);
  EXPECT_THAT(result.message, HasSubstr("because of UCX_Wall"));
}

TEST(Carry, FollowsAHookedWay) {
  const Parts screen = fitted("Screen", {slab(0, 1.2, 0, 1.9, 0, 0.1), slab(0, 0.1, 0, 1.9, 0, 1.2)});
  const ScenarioResult result = outcome("carry", screen, 0, {}, fitted("Wall", wall_with_a_door(0.7)));
  EXPECT_EQ(result.verdict, Verdict::pass) << result.message << ", " << result.worst;
}

TEST(Carry, TakesAPanelThroughAtTheLeanThatFitFound) {
  const Parts door = fitted("Wall", wall_with_a_door(0.8));
  const Parts sheet = fitted("Sheet", {block(2.5, 2.03, 0.04)});
  EXPECT_THAT(outcome("fit", sheet, 0, {}, door).message, HasSubstr("leaning"));
  EXPECT_THAT(outcome("carry", sheet, 0, {}, door).message, testing::Not(HasSubstr("too tight")));
}

TEST(Carry, TheValveFreesASunkenPropThatFreezesWithoutIt) {
  const Parts sunk =
      fitted("Crate", {block(0.8, 0.8, 0.8, -0.01)}) + fitted("Floor", {block(4, 0.2, 4, -0.2)});
  const ScenarioResult freed = outcome("carry", sunk);
  EXPECT_EQ(freed.verdict, Verdict::advice);
  EXPECT_THAT(freed.message, HasSubstr("needed the release valve"));
  EXPECT_NEAR(freed.measured.at("valve_lift"), 0.0125, 0.003);
  const ScenarioResult frozen = outcome("carry", sunk, 0, {.carry = {.valve_steps = 0}});
  EXPECT_EQ(frozen.verdict, Verdict::fail);
  EXPECT_THAT(frozen.message, HasSubstr("it froze"));
}

TEST(Carry, AThinPropIsTurnedThroughAPostAtALowRate) {
  const SimSettings fast{.rate = 30, .carry = {.turn_rate = 360}};
  const ScenarioResult result = outcome("carry", panel(0.02), 0, fast);
  EXPECT_EQ(result.verdict, Verdict::fail);
  EXPECT_THAT(result.message, HasSubstr("passed through a 5.0 cm post"));
  EXPECT_EQ(outcome("carry", couch(), 0, fast).verdict, Verdict::pass);
  EXPECT_EQ(outcome("carry", fitted("Stool", {block(0.4, 0.45, 0.4)})).verdict, Verdict::pass);
}

TEST(Carry, ReleaseNeedsCcdForAThinProp) {
  const Parts tray = fitted("Tray", {block(0.4, 0.03, 0.3)});
  const auto falls = [&](bool release_ccd) {
    const ScenarioResult result =
        outcome("carry", tray, 0, {.rate = 20, .carry = {.release_ccd = release_ccd}});
    return std::ranges::count(result.mishaps, Symptom::fall, &Mishap::symptom) > 0;
  };
  EXPECT_FALSE(falls(true));
  EXPECT_TRUE(falls(false));
}

TEST(Carry, NeverTiltsPastTheCap) {
  EXPECT_NEAR(outcome("carry", couch()).measured.at("tilt"), std::asin(0.7 / 2), 1e-6);
  EXPECT_NEAR(outcome("carry", fitted("Stool", {block(0.6, 0.4, 0.4)})).measured.at("tilt"), radians(35),
              1e-6);
}

TEST(Carry, WarnsOfSettingsThatFlicker) {
  const ScenarioResult result = outcome("carry", couch(), 0, {.carry = {.arrival_radius = 0.25}});
  EXPECT_EQ(result.verdict, Verdict::advice);
  EXPECT_THAT(result.message, HasSubstr("lags by 12.5 cm, which is inside the arrival radius of 25.0 cm"));
}

// The client keeps moving the prop for one round trip after the server has stopped it.
TEST(Carry, ASnagIsCorrectedByAboutSpeedTimesLatency) {
  EXPECT_FALSE(outcome("carry", couch()).measured.contains("largest_correction"));
  for (const double latency : {0.05, 0.2}) {
    EXPECT_NEAR(
        outcome("carry", couch(), 0, {.carry = {.latency = latency}}).measured.at("largest_correction"),
        2.5 * latency, 2.5 / 60 + 0.005);
  }
}

TEST(Carry, ALongLatencyStillReachesTheWallAndTheDoor) {
  const ScenarioResult result =
      outcome("carry", couch(), 0, {.carry = {.latency = 1}}, fitted("Wall", wall_with_a_door(0.9)));
  EXPECT_EQ(result.verdict, Verdict::pass) << result.message;
  EXPECT_GT(result.measured.at("largest_correction"), 0.3);
}

TEST(Swing, HeedsTheTurnRateAndTheReach) {
  EXPECT_EQ(outcome("swing", panel(0.02), 0, {.carry = {.turn_rate = 60}}).verdict, Verdict::pass);
  EXPECT_EQ(outcome("swing", panel(0.05), 0, {.carry = {.reach = 3}}).verdict, Verdict::advice);
}

}  // namespace
}  // namespace hullcheck::test
