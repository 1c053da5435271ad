#include "runtime/test_support.h"

namespace hullcheck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Parts sofa_in_a_box(double side) { return prop("Sofa", {block(2, 0.7, 0.7)}, {block(2, side, side)}); }
Parts door_of(double width) { return fitted("Wall", wall_with_a_door(width)); }

TEST(Fit, PassesWhatGoesThroughAndSaysHow) {
  EXPECT_THAT(outcome("fit", sofa_in_a_box(0.7), 0, {}, door_of(0.8)).message, testing::EndsWith("upright"));
  const ScenarioResult wide = outcome("fit", fitted("Sofa", {block(2, 0.7, 1)}), 0, {}, door_of(0.8));
  EXPECT_EQ(wide.verdict, Verdict::pass);
  EXPECT_THAT(wide.message, testing::EndsWith("tipped over"));
  EXPECT_THAT(events_of(wide), testing::Contains("through"));
}

TEST(Fit, BlamesThePropsCollider) {
  const Parts sofa =
      prop("Sofa", {block(2, 0.7, 0.7)}, {block(1, 0.7, 0.7), slab(0.5, 1.5, 0, 0.9, -0.45, 0.45)});
  const ScenarioResult result = outcome("fit", sofa, 0, {}, door_of(0.8));
  ASSERT_EQ(result.verdict, Verdict::fail);
  EXPECT_THAT(result.mishaps.at(0).colliders, ElementsAre(sofa.at(2).name));
  EXPECT_NEAR(result.measured.at("width_needed_by_collision"), 0.9, 0.01);
  EXPECT_THAT(events_of(result), testing::Contains("stuck"));
}

TEST(Fit, BlamesTheFramesCollider) {
  Slabs narrow = wall_with_a_door(0.8);
  narrow[1].min().x() = 0.1;
  const Parts wall = prop("Wall", wall_with_a_door(0.8), narrow);
  const ScenarioResult result = outcome("fit", sofa_in_a_box(0.7), 0, {}, wall);
  ASSERT_EQ(result.verdict, Verdict::fail);
  EXPECT_THAT(result.mishaps.at(0).colliders, ElementsAre(wall.at(2).name));
  EXPECT_NEAR(result.measured.at("opening_width_by_collision"), 0.5, 1e-3);
  EXPECT_THAT(outcome("fit", sofa_in_a_box(0.7), 0, {}, boxed("Wall", wall_with_a_door(0.8))).message,
              HasSubstr("seals the opening"));
}

TEST(Fit, BlamesBothWhereNeitherAloneIsEnough) {
  const Parts wall = prop("Wall", wall_with_a_door(0.8), wall_with_a_door(0.74));
  EXPECT_THAT(outcome("fit", sofa_in_a_box(0.77), 0, {}, wall).mishaps.at(0).colliders, testing::SizeIs(3))
      << "Its own, and both jambs.";
}

TEST(Fit, BlamesAHullThatKeepsAChairFromBeingHooked) {
  const Slabs settle{slab(0, 1.2, 0, 1.9, 0, 0.1), slab(0, 0.1, 0, 1.9, 0, 1.2)};
  EXPECT_THAT(outcome("fit", fitted("Screen", settle), 0, {}, door_of(0.6)).message, HasSubstr("hooked"));
  EXPECT_EQ(outcome("fit", boxed("Screen", settle), 0, {}, door_of(0.6)).verdict, Verdict::fail);
}

TEST(Fit, GivesTheWidthNeededWhereEvenTheArtIsTooLarge) {
  const ScenarioResult result = outcome("fit", sofa_in_a_box(0.7), 0, {}, door_of(0.5));
  EXPECT_EQ(result.verdict, Verdict::advice);
  EXPECT_THAT(result.message,
              testing::AllOf(HasSubstr("no way found"), HasSubstr("needs a width of 70.0 cm")));
}

RC_GTEST_PROP(Fit, FindsTheDoorwayOfItsOwnSceneEvenInThreePieces, ()) {
  const Slabs wall = wall_with_a_door(0.8);
  const Parts room = fitted("Left", {wall[0]}) + fitted("Right", {wall[1]}) + fitted("Lintel", {wall[2]});
  const Transform place = Eigen::Translation3d(any_point(-20, 20)) * rotation_about(up, any_between(0, 6));
  const auto verdict_for = [&](double side) {
    const Parts sofa = moved(sofa_in_a_box(side), Transform(Eigen::Translation3d(0, 0, 3)));
    return outcome("fit", moved(sofa + room, place)).verdict;
  };
  RC_ASSERT(verdict_for(0.7) == Verdict::pass);
  RC_ASSERT(verdict_for(0.9) == Verdict::fail);
}

TEST(Fit, TakesADoorToBeOpenUnlessItSharesItsFramesCollider) {
  const Parts sofa = moved(sofa_in_a_box(0.7), Transform(Eigen::Translation3d(0, 0, 3)));
  const Slabs leaf{block(0.8, 2, 0.05)};
  EXPECT_EQ(outcome("fit", sofa + door_of(0.8) + fitted("Door", leaf)).verdict, Verdict::pass);
  EXPECT_EQ(outcome("fit", sofa + boxed("Wall", wall_with_a_door(0.8)) + Parts{{"Door", leaf}}).verdict,
            Verdict::skip);
}

TEST(Fit, SkipsWithoutADoorwayAndSkipsTheDoorwayItself) {
  EXPECT_THAT(outcome("fit", sofa_in_a_box(0.7)).message, HasSubstr("--through"));
  const Parts sofa = moved(sofa_in_a_box(0.7), Transform(Eigen::Translation3d(0, 0, 3)));
  EXPECT_EQ(outcome("fit", door_of(0.8) + sofa).verdict, Verdict::skip);
}

}  // namespace
}  // namespace hullcheck::test
