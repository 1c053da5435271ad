// Scenarios must not fail a prop for things that no game would ask of it.
#include "audit/test_support.h"
#include "runtime/physics/body_shape.h"
#include "runtime/simulate.h"

namespace hullcheck::test {
namespace {

Verdict verdict_of(const std::string& scenario, const Parts& parts, size_t body = 0) {
  return simulate(World(asset_of(parts)), body, {.scenarios = {scenario}}, {}).at(0).verdict;
}

TEST(Fairness, RestPutsNoCrateOnTheEdgeOfADoorOrUnderAStairRamp) {
  EXPECT_EQ(verdict_of("rest", prop("Door", {block(0.9, 2, 0.12)}, {block(0.9, 1.9, 0.12)})), Verdict::skip);
  Slabs stairs;
  for (int i = 0; i < 8; ++i) stairs.push_back(slab(0, 1, 0, 0.18 * (i + 1), 0.28 * i, 0.28 * (i + 1)));
  EXPECT_NE(verdict_of("rest", {{"Stairs", stairs}, {"UCX_Stairs", solid_of(mesh_of(stairs)).surface}}),
            Verdict::fail);
}

TEST(Fairness, RestAllowsMoreOnALargerBody) {
  const auto five_cm_proud = [](double size) {
    return verdict_of("rest", prop("Floor", {block(size, 0.3, size)}, {block(size, 0.35, size)}));
  };
  EXPECT_EQ(five_cm_proud(0.8), Verdict::fail);
  EXPECT_EQ(five_cm_proud(4), Verdict::pass);
}

TEST(Fairness, RestStartsOutsideAHollowTriangleMesh) {
  EXPECT_EQ(verdict_of("rest", {{"Chest", block(1, 0.8, 1)}, {"Chest_collider", block(1, 0.812, 1)}}),
            Verdict::pass);
}

TEST(Fairness, TraceFindsEachBookInARow) {
  Parts row;
  for (int i = 0; i < 5; ++i)
    row = row + fitted(fmt::format("Book{}", i), {slab(0.035 * i, 0.035 * i + 0.03, 0, 0.24, 0, 0.17)});
  for (size_t book = 0; book < 5; ++book) EXPECT_EQ(verdict_of("trace", row, book), Verdict::pass) << book;
}

TEST(Fairness, DropHasNoAdviceForALargeWedge) {
  const std::vector<Vec3> corners{{0, 0, 0}, {1.2, 0, 0}, {0, 0.6, 0}, {0, 0, 1}, {1.2, 0, 1}, {0, 0.6, 1}};
  const Mesh wedge = make_solid(corners).value().surface;
  EXPECT_EQ(verdict_of("drop", {{"Wedge", wedge}, {"UCX_Wedge", wedge}}), Verdict::pass);
}

TEST(Fairness, DropLeavesOutWhatIsMerelySmall) {
  EXPECT_EQ(verdict_of("drop", fitted("Mug", {block(0.08, 0.1, 0.08)})), Verdict::skip);
  EXPECT_EQ(verdict_of("drop", fitted("Pane", {block(1, 0.005, 1)})), Verdict::advice);
}

RC_GTEST_PROP(Fairness, InertiaIsThePlanksOwnHoweverItLies, ()) {
  const Body plank =
      asset_of(moved(fitted("Plank", {block(2, 0.05, 0.2)}), any_motion_or_mirror())).bodies.at(0);
  const runtime::BodyShape shape(plank, 0, runtime::to_mass_frame(plank));
  const double volume = 2 * 0.05 * 0.2;
  RC_ASSERT(std::abs(shape.inertia.minCoeff() / (volume * (0.05 * 0.05 + 0.2 * 0.2) / 12) - 1) < 0.01);
  RC_ASSERT(std::abs(shape.inertia.maxCoeff() / (volume * (2 * 2 + 0.2 * 0.2) / 12) - 1) < 0.01);
}

TEST(Fairness, AScenarioFailsOnlyABodyThatARuleFaults) {
  const Workspace here;
  here.write("chest.fbx", fbx_of(prop("Chest", {block(0.8, 0.3, 0.8)}, {block(0.8, 0.35, 0.8)})));
  const Outcome loose = here.run("sim chest.fbx --scenario rest --format json");
  EXPECT_EQ(loose.code, 0);
  EXPECT_EQ(loose.json()["files"][0]["scenarios"][0]["verdict"], "advice");
  here.write("bed.fbx", fbx_of(boxed("Bed", bed())));
  EXPECT_EQ(here.run("sim bed.fbx --scenario rest").code, 1);
}

}  // namespace
}  // namespace hullcheck::test
