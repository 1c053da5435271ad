#include "audit/fix/test_support.h"
#include "audit/test_support.h"
#include "geometry/width.h"

namespace hullcheck::test {
namespace {

TEST(Fix, RepairsEveryFixtureOnceAndForAll) {
  const Json verdicts = parse_json(read_file(fixture("expected.json")));
  for (const auto& [name, expected] : verdicts.items()) {
    if (name.ends_with(".gltf")) continue;  // It needs its .bin, and the command's tests cover it.
    SCOPED_TRACE(name);
    const Fixed once = fixed(name, read_file(fixture(name)));
    EXPECT_TRUE(!expected["must"].empty() || once.result.repair.outputs.empty());
    if (!expected.contains("after_fix")) continue;
    const Json& wanted = expected["after_fix"];
    const size_t body = std::ranges::find(once.asset.bodies, wanted["body"].get<std::string>(), &Body::name) -
                        once.asset.bodies.begin();
    EXPECT_EQ(faults_in(once.asset), "");
    EXPECT_LE(once.colliders(body).size(), wanted["max_colliders"].get<size_t>());
    for (const Json& p : wanted["solid"])
      EXPECT_TRUE(once.is_solid_at({p[0].get<double>(), p[1].get<double>(), p[2].get<double>()}, body));
    for (const Json& p : wanted["open"])
      EXPECT_FALSE(once.is_solid_at({p[0].get<double>(), p[1].get<double>(), p[2].get<double>()}, body));
    EXPECT_TRUE(fixed(name, once.bytes).result.repair.outputs.empty());
  }
}

RC_GTEST_PROP(Split, FindsAPropsBoxesHoweverItIsTurned, ()) {
  const Slabs art = std::array{table(), bed(), doorway()}.at(static_cast<size_t>(any_between(0, 3)));
  const Transform motion = any_motion_or_mirror();
  const Fixed result = fixed(moved(boxed("Prop", art), motion));
  RC_ASSERT(result.colliders().size() == art.size());
  for (const Collider& collider : result.colliders()) RC_ASSERT(as_box(*collider.solid()).has_value());
  for (const Bounds& part : art) RC_ASSERT(result.is_solid_at(motion * part.center()));
}

TEST(Split, KeepsToItsBudgetAndMakesNothingThin) {
  const Fixed result = fixed(boxed("Table", table(0.01, 0.01)), {.fix = {.max_pieces = 3}});
  ASSERT_EQ(result.colliders().size(), 3);
  for (const Collider& collider : result.colliders()) EXPECT_GT(least_width(*collider.solid()).size, 0.039);
  EXPECT_NEAR(collision_bounds(result.asset.bodies[0]).max().y(), 0.76, 1e-5);
  EXPECT_GT(result.fix().fit.value().covered, 0.99);
}

Fixed split_from_one_box(const Mesh& art, const Transform& motion = Transform::Identity()) {
  return fixed(moved({{"Prop", art}, {"UCX_Prop", bounds_of(art.points)}}, motion), every_fix(false));
}

TEST(Split, OpensARoundHollowHoweverItIsTurned) {
  for (const double turn : {0.0, 0.7, 2.3}) {
    const double rim = 0.45 + turn / 20;
    const Transform motion(rotation_about(Vec3(1, 2, 3).normalized(), turn));
    const Fixed tub = split_from_one_box(
        turned_on_a_lathe({{0, 0}, {0.35, 0}, {rim, 0.7}, {rim - 0.02, 0.7}, {0.33, 0.04}, {0, 0.04}}),
        motion);
    for (int step = 0; step < 28; ++step)
      EXPECT_FALSE(tub.is_solid_at(motion * Vec3(0, 0.15 + 0.02 * step, 0)));
    EXPECT_LT(tub.fix().fit.value().blocked, 0.1);
    EXPECT_GT(tub.fix().fit.value().covered, 0.99);
  }
}

TEST(Split, ADenseMeshGivesTheSameBoxes) {
  Mesh dense = mesh_of(bed());
  while (dense.triangles.size() < 5000) dense = subdivided(dense);
  EXPECT_EQ(split_from_one_box(dense).fix().summary, "Split into 2 boxes");
}

TEST(Split, ArtWithoutThicknessGetsThickPieces) {
  Mesh open_box = submesh(mesh_of({block(1, 0.6, 0.8)}), TriangleList{0, 1, 2, 3, 4, 5});
  for (Triangle& triangle : open_box.triangles) std::swap(triangle[1], triangle[2]);  // Seen from inside.
  const Fixed result = split_from_one_box(open_box);
  EXPECT_EQ(result.fix().summary, "Split into 3 boxes");
  EXPECT_EQ(faults_in(result.asset), "");
}

TEST(Split, ARoundTopStaysRoundAndItsPostIsABox) {
  const Fixed table = split_from_one_box(
      turned_on_a_lathe({{0, 0}, {0.05, 0}, {0.05, 0.7}, {0.6, 0.7}, {0.6, 0.76}, {0, 0.76}}));
  EXPECT_EQ(table.fix().summary, "Split into 1 box and 1 hull");
  EXPECT_LT(table.fix().fit.value().largest_gap, 0.05);
}

TEST(Split, AThinFloorLiftsNothingVisibly) {
  const Slabs crate{block(1, 0.01, 0.7), slab(-0.5, -0.49, 0, 0.6, -0.35, 0.35),
                    slab(0.49, 0.5, 0, 0.6, -0.35, 0.35), slab(-0.5, 0.5, 0, 0.6, -0.35, -0.34),
                    slab(-0.5, 0.5, 0, 0.6, 0.34, 0.35)};
  const Fixed result = fixed(boxed("Crate", crate));
  EXPECT_EQ(result.fix().summary, "Split into 5 boxes");
  EXPECT_TRUE(result.is_solid_at({0, 0.027, 0}));
  EXPECT_FALSE(result.is_solid_at({0, 0.03, 0}));
}

TEST(Split, TrimsASunkenMattressClear) {
  const Fixed result =
      fixed(boxed("Bed", bed()) + fitted("Mattress", {mattress().translated(Vec3(0, -0.015, 0))}));
  EXPECT_EQ(faults_in(result.asset), "");
  EXPECT_NEAR(collision_bounds(result.asset.bodies.at(1)).min().y(), 0.302, 1e-4);
}

TEST(Thicken, ATableTopKeepsItsHeight) {
  Slabs collision = table(0.01);
  const Fixed result = fixed(prop("Table", table(0.03), collision));
  EXPECT_TRUE(is_near(result.colliders().at(0).cooked.bounds, block(1.6, 0.05, 0.9, 0.71)));
}

TEST(Thicken, ARugWaitsForReviewAndNeverSinks) {
  const Parts rug = fitted("Rug", {block(2, 0.01, 1)});
  EXPECT_EQ(fixed(rug).fix().state, FixState::offered);
  EXPECT_TRUE(fixed(rug).result.repair.outputs.empty());
  EXPECT_TRUE(is_near(fixed(rug, {.accept_all = true}).colliders().at(0).cooked.bounds, block(2, 0.05, 1)));
}

TEST(Thicken, GrowsAwayFromANeighbourOrSaysWhyNot) {
  const Parts panel = prop("Panel", {slab(0, 1, 0, 1, 0, 0.03)}, {slab(0, 1, 0, 1, 0, 0.01)}) +
                      fitted("Wall", {slab(-1, 2, 0, 2, -0.3, 0)});
  EXPECT_TRUE(is_near(fixed(panel).colliders().at(0).cooked.bounds, slab(0, 1, 0, 1, 0, 0.05)));
  const Fixed wedged = fixed(panel + fitted("Chest", {slab(-1, 2, 0, 2, 0.02, 1)}));
  EXPECT_EQ(wedged.fix().state, FixState::dropped);
  EXPECT_THAT(wedged.fix().reason, testing::HasSubstr("no room"));
}

TEST(Thicken, SixPlatesRoundASolidCrateBecomeOneBox) {
  const Slabs walls{slab(0, 1, 0, 0.01, 0, 1), slab(0, 1, 0.99, 1, 0, 1), slab(0, 0.01, 0, 1, 0, 1),
                    slab(0.99, 1, 0, 1, 0, 1), slab(0, 1, 0, 1, 0, 0.01), slab(0, 1, 0, 1, 0.99, 1)};
  EXPECT_EQ(fixed(prop("Crate", {slab(0, 1, 0, 1, 0, 1)}, walls)).colliders().size(), 1);
}

TEST(Remove, KeepsTheBetterPrimitive) {
  const Fixed result =
      fixed({{"Crate", block(1, 1, 1)}, {"UCX_Crate_00", block(1, 1, 1)}, {"UBX_Crate_01", block(1, 1, 1)}});
  ASSERT_EQ(result.colliders().size(), 1);
  EXPECT_EQ(result.colliders()[0].name, "UBX_Crate_01");
}

TEST(Rebuild, CoversOnlyWhatWasLeftBare) {
  Slabs collision = table();
  collision[0] = block(1.6, 0, 0.9, 0.76);
  const Fixed result = fixed(prop("Table", table(), collision));
  ASSERT_EQ(result.colliders().size(), 5);
  EXPECT_TRUE(is_near(result.colliders()[4].cooked.bounds, table()[0]));
  EXPECT_EQ(fixed(fitted("Table", table()) + Parts{{"UCX_Table_09", Mesh{}}}).fix().edits.size(), 1);
}

TEST(Proof, GradesEachFix) {
  const Fixed tv = fixed(doubled_tv());
  EXPECT_EQ(tv.fix(0).grade, Grade::equivalent);
  EXPECT_EQ(tv.fix(1).grade, Grade::proven);
  EXPECT_EQ(fixed(boxed("Door", doorway())).fix().grade, Grade::proven);
  EXPECT_EQ(fixed(prop("Post", {block(0.2, 1, 0.2)}, {block(1, 1, 1)})).fix().grade, Grade::not_reproduced);
  EXPECT_TRUE(fixed(doubled_tv(), {.simulate_fixes = false}).fix(1).scenarios.empty());
}

TEST(Proof, DropsAFixThatMakesThingsFloat) {
  // A pane on a neighbour can grow only upwards, and a crate set on it would then hover.
  const Bounds pane = block(1, 0.01, 1, 0.5);
  const Parts parts =
      fitted("Stand", {pane, slab(0.5, 0.6, 0, 0.5, 0.5, 0.6)}) + fitted("Chest", {block(0.9, 0.5, 0.9)});
  EXPECT_THAT(fixed(parts, every_fix()).fix().reason, testing::HasSubstr("`rest` would fail"));
}

TEST(Fix, SelectingOneRuleLeavesTheOthersFindings) {
  Settings settings;
  choose_rules(settings.rules, {"thin-plate"}, {});
  EXPECT_EQ(faults_in(fixed(doubled_tv(), settings).asset), "error duplicate-collider");
}

TEST(Fix, GivesArtThatWasItsOwnColliderPiecesOfItsOwn) {
  for (const std::string name : {"bed.fbx", "bed.glb"}) {
    const Workspace here;
    const Parts parts{{"Bed-convcol", bed()}};
    here.write(name, name == "bed.fbx" ? fbx_of(parts) : glb_of(parts));
    here.run("fix --write --engine godot " + name);
    const Asset asset = import_file(here.path / name);
    ASSERT_EQ(asset.bodies.size(), 1);
    EXPECT_EQ(asset.bodies[0].name, "Bed");
    EXPECT_EQ(asset.bodies[0].art->mesh().triangles.size(), 24);
    EXPECT_EQ(asset.bodies[0].colliders.size(), 2);
  }
}

TEST(Fix, SaysWhatToDoAboutARigidMeshInAnFbx) {
  const Workspace here;
  here.write("bed.fbx", fbx_of({{"Bed-rigid", bed()}}));
  EXPECT_THAT(here.run("fix bed.fbx --format json").out, HasSubstr("export the model as glTF"));
}

}  // namespace
}  // namespace hullcheck::test
