// A fix is accepted only if it is whole, on every layer.
#include "audit/fix/test_support.h"
#include "audit/test_support.h"
#include "geometry/shape.h"

namespace hullcheck::test {
namespace {

Fixed fixed_sample(const std::string& name, const Settings& settings = {}) {
  return fixed(name, read_file(conformance_file(name)), settings);
}

TEST(WholeFixes, ASplitThatFillsACompartmentIsOfferedAsPartialAndSaysWhatHelps) {
  const Fixed few = fixed_sample("shelf.fbx", {.fix = {.max_pieces = 8}});
  EXPECT_EQ(few.fix().state, FixState::offered);
  EXPECT_TRUE(few.fix().partial);
  EXPECT_THAT(few.fix().reason,
              testing::AllOf(HasSubstr("stays blocked"), HasSubstr("--max-pieces 9 would leave 0.0%")));
  EXPECT_TRUE(few.result.repair.outputs.empty());

  const Fixed enough = fixed_sample("shelf.fbx");
  EXPECT_EQ(enough.fix().summary, "Split into 9 boxes");
  EXPECT_EQ(enough.fix().state, FixState::accepted);
  EXPECT_FALSE(enough.fix().partial);
  for (const ScenarioChange& change : enough.fix().scenarios)
    EXPECT_NE(change.after.verdict, Verdict::fail) << change.after.name << " " << change.after.body;
}

TEST(WholeFixes, APartialFixIsWrittenOnlyWhenItIsAcceptedInAPlan) {
  const Workspace here;
  const std::string original = read_file(conformance_file("shelf.fbx"));
  here.write("shelf.fbx", original);
  here.run("fix shelf.fbx --max-pieces 8 --plan plan.json");
  here.run("apply plan.json");
  EXPECT_EQ(here.read("shelf.fbx"), original);
  here.shell(R"(sed -i 's/"accepted": *false/"accepted": true/' plan.json && hullcheck apply plan.json)");
  EXPECT_EQ(here.findings("shelf.fbx"), "");
}

TEST(WholeFixes, AnOddScaleIsMeasuredAndNotGuessed) {
  EXPECT_EQ(fixed_sample("odd_scale_factor.fbx").fix().summary, "Scale by 25");
}

TEST(WholeFixes, AShearedBoxBecomesItsCratesOwnBox) {
  const Fixed crate = fixed("a.fbx", read_file(fixture("crate_sheared_box.fbx")));
  EXPECT_TRUE(is_near(crate.colliders().at(0).cooked.bounds, crate.asset.bodies.at(0).art->bounds()));
}

TEST(WholeFixes, ABoxNamedAsACapsuleIsNeverSilentlyMadeAHull) {
  const Parts parts{{"Post", block(0.4, 1.8, 0.4)}, {"UCP_Post", block(0.4, 1.8, 0.4)}};
  Settings settings;
  settings.import.engine = Engine::unreal;
  EXPECT_EQ(fixed("a.fbx", fbx_of(parts), settings).fix().state, FixState::offered);
}

TEST(WholeFixes, ANameThatASideFileUsesIsKept) {
  const Workspace here;
  here.write("tv.fbx", fbx_of(prop("TV", {block(1, 1, 1)}, {block(1, 1, 1), block(1, 1, 1)})));
  const auto fix = [&] { return here.run("fix tv.fbx --format json").json()["files"][0]["fixes"][0]; };
  ASSERT_EQ(fix()["state"], "accepted");
  here.write("tv.xob.meta",
             "GeometryParam " + fix()["edits"][0]["before"]["name"].get<std::string>() + " {}");
  EXPECT_EQ(fix()["state"], "offered");
  EXPECT_THAT(fix()["reason"].get<std::string>(), HasSubstr("tv.xob.meta refers to"));
}

TEST(WholeFixes, ANoteIsLeftAloneUnlessItsRuleIsAskedFor) {
  const Workspace here;
  here.write("wall.fbx", fbx_of(prop("Wall", {block(4, 2.5, 0.2)}, {block(4, 2.5, 0.01)})));
  const auto fixes = [&](const std::string& flags) {
    return here.run("fix wall.fbx --format json " + flags).json()["files"][0]["fixes"].size();
  };
  EXPECT_EQ(fixes(""), 0);
  EXPECT_EQ(fixes("--select thin-plate"), 1);
}

TEST(Layers, EachKeepsItsOwnCollidersThroughAFix) {
  for (const char* name : {"bed_with_hitboxes.gltf", "tv_with_hitbox.gltf"}) {
    const Body before = import_file(conformance_file(name)).bodies.at(0);
    const Fixed after = fixed_sample(name);
    ASSERT_EQ(after.result.repair.fixes.size(), 1) << name;
    EXPECT_EQ(after.fix().state, FixState::accepted) << name;
    for (const Collider& old : before.colliders) {
      const auto kept = std::ranges::find(after.colliders(), old.name, &Collider::name);
      ASSERT_NE(kept, after.colliders().end()) << old.name;
      EXPECT_EQ(kept->layers, old.layers) << old.name;
    }
  }
}

}  // namespace
}  // namespace hullcheck::test
