#include "runtime/test_support.h"

namespace hullcheck::test {
namespace {

using testing::HasSubstr;

// The second half stands out by `ledge`, on both sides.
Slabs rail_halves(double ledge) {
  return {slab(-6, 0, 0, 0.8, -0.1, 0.1), slab(0, 6, 0, 0.8, -0.1 - ledge, 0.1 + ledge)};
}

Slabs road_halves(double step, double gap = 0) {
  return {slab(-10, -gap, -0.3, 0, -3, 3), slab(0, 10, -0.3, step, -3, 3)};
}

RC_GTEST_PROP(Drive, FailsOnALedgeThatTheArtLacksAndNamesItsCollider, ()) {
  const double ledge = any_between(0.03, 0.15);
  const Transform place = Eigen::Translation3d(any_point(-20, 20)) * rotation_about(up, any_between(0, 6));
  const Parts rail = prop("Rail", rail_halves(0), rail_halves(ledge));
  const ScenarioResult result = outcome("drive", moved(rail, place));
  RC_ASSERT(result.verdict == Verdict::fail);
  RC_ASSERT(std::abs(result.measured.at("ledge") - ledge) < 0.002);
  RC_ASSERT(result.mishaps.at(0).colliders == std::vector{rail.at(2).name});
}

RC_GTEST_PROP(Drive, CountsOneHitAlongFlushSeamsAndLedgesThatItRidesOver, ()) {
  const Transform place = Eigen::Translation3d(any_point(-20, 20)) * rotation_about(up, any_between(0, 6));
  const ScenarioResult result =
      outcome("drive", moved(prop("Rail", rail_halves(0), rail_halves(any_between(0, 0.015))), place));
  RC_ASSERT(result.verdict == Verdict::pass);
  RC_ASSERT(result.measured.at("hits") == 1);
}

TEST(Drive, AllowsALedgeThatTheArtHasToo) {
  EXPECT_EQ(outcome("drive", fitted("Rail", rail_halves(0.1))).verdict, Verdict::pass);
}

TEST(Drive, FindsAStepOrAGapInARoad) {
  EXPECT_THAT(outcome("drive", prop("Road", road_halves(0), road_halves(0.05))).message,
              HasSubstr("makes a 5.0 cm ledge"));
  EXPECT_THAT(outcome("drive", prop("Road", road_halves(0), road_halves(0, 2))).message, HasSubstr("a gap"));
  EXPECT_EQ(outcome("drive", prop("Road", road_halves(0), road_halves(0, 0.005))).verdict, Verdict::pass);
}

TEST(Drive, FailsThePieceThatMakesTheLedgeAndTellsItsNeighbour) {
  const Parts second = prop("Second", {rail_halves(0)[1]}, {rail_halves(0.05)[1]});
  const Parts row = fitted("First", {rail_halves(0)[0]}) + second;
  const ScenarioResult neighbour = outcome("drive", row);
  EXPECT_EQ(neighbour.verdict, Verdict::advice);
  EXPECT_EQ(neighbour.suspect, 1);
  EXPECT_EQ(neighbour.mishaps.at(0).colliders.at(0), second.at(1).name);
  EXPECT_EQ(outcome("drive", row, 1).verdict, Verdict::fail);
}

TEST(Drive, BlamesTheColliderThatLeavesTheArt) {
  const Parts dented = prop("Rail", {block(12, 0.8, 0.3)}, rail_halves(0.05));
  EXPECT_EQ(outcome("drive", dented).mishaps.at(0).colliders.at(0), dented.at(1).name);
}

TEST(Drive, RunsAlongABeamWithoutPostsAndARowOfShortPieces) {
  const Slabs beam{slab(-4, 0, 0.4, 0.68, 0, 0.1), slab(0, 4, 0.4, 0.68, 0, 0.2)};
  EXPECT_EQ(outcome("drive", prop("Beam", {slab(-4, 4, 0.4, 0.68, 0, 0.1)}, beam)).verdict, Verdict::fail);
  const Parts row = prop("Proud", {slab(0, 2, 0, 0.8, 0, 0.2)}, {slab(0, 2, 0, 0.8, 0, 0.26)}) +
                    fitted("Flush", {slab(2, 4, 0, 0.8, 0, 0.2)});
  const auto verdict_of = [](const Parts& parts) {
    Asset asset = asset_of(parts);
    for (Body& body : asset.bodies) body.role = Role::fixed;
    return simulate(World(std::move(asset)), 0, {.scenarios = {"drive"}}).at(0).verdict;
  };
  EXPECT_EQ(verdict_of(row), Verdict::fail);
  EXPECT_EQ(verdict_of({row.at(0), row.at(1)}), Verdict::skip);
}

// Twelve straight pieces of 1 m, on a radius of 10 m. One collider is moved outwards by `shift`.
Parts curved_rail(int moved_piece, double shift) {
  Mesh art;
  Parts rail;
  for (int piece = 0; piece < 12; ++piece) {
    const auto at_radius = [&](double radius) {
      return transformed(mesh_of({block(1.01, 0.8, 0.2)}),
                         rotation_about(up, 0.1 * piece) * Eigen::Translation3d(0, 0, radius));
    };
    append(art, at_radius(10));
    rail.emplace_back(fmt::format("UCX_Rail_{:02}", piece),
                      at_radius(piece == moved_piece ? 10 + shift : 10));
  }
  return Parts{{"Rail", art}} + rail;
}

TEST(Drive, FindsALedgeAnywhereOnACurve) {
  EXPECT_EQ(outcome("drive", curved_rail(0, 0)).verdict, Verdict::pass);
  for (const int piece : {2, 6, 9}) {
    for (const double shift : {-0.1, 0.1}) {
      const ScenarioResult result = outcome("drive", curved_rail(piece, shift));
      ASSERT_EQ(result.verdict, Verdict::fail) << piece << " by " << shift;
      EXPECT_EQ(result.mishaps.at(0).colliders.at(0), fmt::format("UCX_Rail_{:02}", piece));
    }
  }
}

TEST(Drive, HeedsTheTeamsCar) {
  const Parts rail = prop("Rail", rail_halves(0), rail_halves(0.03));
  EXPECT_THAT(outcome("drive", rail).message, HasSubstr("a car at 225 km/h"));
  EXPECT_THAT(outcome("drive", rail, 0, {.drive = {.top_speed = 10}}).message, HasSubstr("a car at 36 km/h"));
  EXPECT_EQ(outcome("drive", rail, 0, {.drive = {.ledge = 0.05}}).verdict, Verdict::pass);
}

TEST(Drive, SkipsPropsAndBuildings) {
  EXPECT_EQ(outcome("drive", fitted("Crate", {block(1, 1, 1)})).verdict, Verdict::skip);
  EXPECT_EQ(outcome("drive", fitted("House", {block(8, 6, 7)})).verdict, Verdict::skip);
}

}  // namespace
}  // namespace hullcheck::test
