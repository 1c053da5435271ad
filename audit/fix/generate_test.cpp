// New collision: what an artist would have made, for every part, in the form that the engine needs.
#include "audit/fix/test_support.h"
#include "audit/test_support.h"
#include "geometry/clipping.h"
#include "geometry/split/splitter.h"

namespace hullcheck::test::generating {
namespace {

Fixed generated(const Parts& parts, Settings settings = {}, Generation generation = Generation::missing) {
  settings.simulate_fixes = false;
  return fixed("a.glb", glb_of(parts), settings, generation);
}

Transform any_turn_on_the_floor() {
  return Eigen::Translation3d(any_point(-20, 20)) * rotation_about(up, any_between(0, 6.28));
}

Slabs stairs(int steps, double scale = 1) {
  Slabs slabs;
  for (int i = 0; i < steps; ++i)
    slabs.push_back(transformed(slab(-0.6, 0.6, 0, 0.18 * (i + 1), 0.28 * i, 0.28 * (i + 1)),
                                Transform(Eigen::Scaling(scale))));
  return slabs;
}

Slabs fence() {
  Slabs slabs{block(2.05, 0.06, 0.04, 0.2), block(2.05, 0.06, 0.04, 0.9)};
  for (int post = -3; post <= 3; ++post)
    slabs.push_back(block(0.05, 1.1, 0.06).translated(Vec3(post / 3.0, 0, 0)));
  return slabs;
}

Slabs bookcase(int boards) {
  const double height = 0.35 * (boards - 1) + 0.05;
  Slabs slabs{slab(-0.5, -0.45, 0, height, -0.15, 0.15), slab(0.45, 0.5, 0, height, -0.15, 0.15)};
  for (int i = 0; i < boards; ++i) slabs.push_back(block(0.9, 0.05, 0.3, 0.35 * i));
  return slabs;
}

Parts cabinet() {
  Parts parts{{"Cabinet", block(1, 1, 0.5)},
              {"Door", slab(-0.45, 0.45, 0.05, 0.95, 0.25, 0.31)},
              {"Handle", slab(0.3, 0.34, 0.4, 0.6, 0.31, 0.37)}};
  parts[1].parent = 0;
  parts[2].parent = 1;
  return parts;
}

RC_GTEST_PROP(Clipping, ThePartsInsideAndOutsideMakeUpTheMesh, ()) {
  const Mesh mesh = any_solid().surface;
  const Region region = any_solid().planes;
  const Mesh inside = part_inside(mesh, region);
  RC_ASSERT(std::abs(surface_area(inside) + surface_area(part_outside(mesh, region)) - surface_area(mesh)) <
            1e-6);
  for (const Plane& plane : region)
    RC_ASSERT(inside.points.empty() || extent_along(inside.points, plane.normal).high < plane.offset + 1e-9);
}

RC_GTEST_PROP(Generate, StairsBecomeOneRampOrEveryStep, ()) {
  const int steps = static_cast<int>(any_between(5, 12));
  const Parts parts =
      moved({{"Stairs", stairs(steps, *rc::gen::element(0.4, 1.0, 2.2))}}, any_turn_on_the_floor());
  const Fixed ramp = generated(parts);
  RC_ASSERT(ramp.colliders().size() == 1U);
  RC_ASSERT(ramp.fix().fit.value().covered > 0.99);
  RC_ASSERT(faults_in(ramp.asset).empty());
  const Fixed blocks = generated(parts, {.fix = {.stairs = Stairs::steps}, .accept_all = true});
  RC_ASSERT(std::ssize(blocks.colliders()) == steps);
}

TEST(Generate, StepsThatExceedTheCapAreRefusedRatherThanMixed) {
  const Fixed result =
      generated({{"Stairs", stairs(10)}}, {.fix = {.max_pieces = 8, .stairs = Stairs::steps}});
  EXPECT_EQ(result.fix().reason, "its stairs need --max-pieces 10 or more");
}

RC_GTEST_PROP(Generate, AFenceIsOneSlabAndACornerTwo, ()) {
  const Transform motion = any_turn_on_the_floor();
  RC_ASSERT(generated(moved({{"Fence", fence()}}, motion)).fix().summary ==
            "Generate 1 box; the fence becomes a slab");
  Mesh corner = mesh_of(fence());
  append(corner, transformed(corner, Eigen::Translation3d(1, 0, 1) * rotation_about(up, radians(90))));
  RC_ASSERT(generated(moved({{"Corner", corner}}, motion)).colliders().size() == 2U);
}

TEST(Generate, ShelvesDoorwaysAndTablesAreNoFences) {
  EXPECT_EQ(generated({{"Shelves", bookcase(5)}}).fix().summary, "Generate 7 boxes");
  EXPECT_EQ(generated({{"Doorway", doorway()}}).fix().summary, "Generate 3 boxes");
  EXPECT_EQ(generated({{"Table", table()}}).fix().summary, "Generate 5 boxes");
}

TEST(Generate, ARoundHollowIsARingOfEqualStavesOnAFloor) {
  const Fixed barrel = generated(
      {{"Barrel", turned_on_a_lathe({{0, 0}, {0.4, 0}, {0.4, 0.9}, {0.36, 0.9}, {0.36, 0.06}, {0, 0.06}})}});
  std::vector<double> staves;
  for (const Collider& collider : barrel.colliders()) {
    if (collider.cooked.bounds.max().y() > 0.5) staves.push_back(collider.solid()->volume);
  }
  ASSERT_GE(staves.size(), 6);
  EXPECT_EQ(barrel.colliders().size(), staves.size() + 1);
  EXPECT_LT(std::ranges::max(staves), 1.1 * std::ranges::min(staves));
  EXPECT_LT(barrel.fix().fit.value().blocked, 0.02);
}

TEST(Generate, ABallIsASphereWhereTheFormatHasOne) {
  const Parts ball{{"Ball", round_shape(ShapeKind::sphere, {0.3 * up, 0.3 * up, 0.3, 0.3}).mesh}};
  const auto kind_for = [&](Engine engine, Role role) {
    const Fixed result = generated(ball, {.import = {.engine = engine, .role = role}});
    EXPECT_EQ(result.colliders().size(), 1);
    return result.colliders().at(0).shape.kind;
  };
  EXPECT_EQ(kind_for(Engine::unreal, Role::unknown), ShapeKind::sphere);
  EXPECT_EQ(kind_for(Engine::godot, Role::dynamic), ShapeKind::sphere);
  EXPECT_EQ(kind_for(Engine::godot, Role::unknown), ShapeKind::hull);
}

TEST(Generate, ACubeAndACanAreNoBalls) {
  EXPECT_EQ(generated({{"Cube", block(1, 1, 1)}}).fix().summary, "Generate 1 box");
  EXPECT_EQ(generated({{"Can", turned_on_a_lathe({{0.5, 0}, {0.5, 1}})}}, {.accept_all = true})
                .fix()
                .fit.value()
                .covered,
            1);
}

TEST(Generate, AWallThatIsOpenAtItsEndsStaysSolid) {
  Mesh wall = mesh_of({block(4, 3, 0.6)});
  std::erase_if(wall.triangles,
                [&](const Triangle& face) { return std::abs(area_vector(wall.corners(face)).x()) > 0; });
  EXPECT_EQ(generated({{"Wall", wall}}).fix().summary, "Generate 1 box");
}

TEST(Generate, ADrawerKeepsItsPlaceInADesk) {
  Parts desk{{"Desk", Slabs{block(1, 0.05, 0.6, 0.7), block(1, 0.05, 0.6, 0.57),
                            slab(-0.5, -0.45, 0, 0.7, -0.3, 0.3), slab(0.45, 0.5, 0, 0.7, -0.3, 0.3)}},
             {"Drawer", block(0.88, 0.07, 0.6, 0.625)}};
  desk[1].parent = 0;
  const Fixed result = generated(desk);
  EXPECT_FALSE(result.is_solid_at({0, 0.66, 0}, 0));
  EXPECT_TRUE(result.is_solid_at({0, 0.66, 0}, 1));
  EXPECT_EQ(faults_in(result.asset), "");
}

TEST(Generate, TheLargerOfTwoMeshesGoesFirst) {
  const Fixed result = generated({{"Mattress", mattress()}, {"Bed", bed()}});
  EXPECT_EQ(result.fix(0).body, "Bed");
  EXPECT_EQ(result.fix(1).body, "Mattress");
}

TEST(Generate, ASpeckGetsNoPieceButAFootOrAShortLegDoes) {
  const Slabs crate{block(1, 1, 1, 0.08), slab(0.7, 0.73, 1.2, 1.23, 0, 0.03), block(0.08, 0.08, 0.08)};
  const Fixed result = generated({{"Crate", crate}}, {.accept_all = true});
  EXPECT_FALSE(result.is_solid_at(crate[1].center()));
  EXPECT_TRUE(result.is_solid_at(crate[2].center()));
  const Slabs stand{block(2, 0.1, 2), block(0.09, 0.09, 0.09, 0.1), block(2, 0.1, 2, 0.19)};
  EXPECT_TRUE(generated({{"Stand", stand}}, {.accept_all = true}).is_solid_at(stand[1].center()));
}

RC_GTEST_PROP(Generate, SymmetricalArtGetsSymmetricalCollisionWithinAnyCap, ()) {
  Slabs art{block(1, 0.06, 0.6, 0.4)};
  for (int pair = 0; pair < 3; ++pair) {
    const Vec3 low(any_between(0.05, 0.4), any_between(0, 0.6), any_between(-0.3, 0.2));
    const Bounds part(low, low + any_point(0.1, 0.3));
    art.insert(art.end(), {part, transformed(part, Transform(Eigen::Scaling(-1.0, 1.0, 1.0)))});
  }
  const auto cap = static_cast<size_t>(any_between(1, 9));
  const Art model(mesh_of(art));
  const Pieces pieces = split_into_pieces(model, model.mesh(), {cap}).pieces;
  RC_ASSERT(pieces.size() <= cap);
  for (const std::vector<Vec3>& piece : pieces) {
    const Bounds image = transformed(bounds_of(piece), Transform(Eigen::Scaling(-1.0, 1.0, 1.0)));
    RC_ASSERT(
        std::ranges::any_of(pieces, [&](const auto& other) { return is_near(bounds_of(other), image); }));
  }
}

TEST(Generate, NothingHoversOverAPaperThinFloorOrARug) {
  Mesh carton = part_inside(mesh_of({block(0.6, 0.5, 0.5)}), {{up, 0.4}});
  for (Triangle& triangle : carton.triangles) std::swap(triangle[1], triangle[2]);  // Seen from inside.
  for (const Mesh& art : {carton, mesh_of({block(2, 0.002, 1.5)})}) {
    const Fixed result = generated({{"Prop", art}});
    EXPECT_TRUE(result.is_solid_at({0, 0.01, 0}));
    EXPECT_EQ(result.fix().fit.value().buried, 0);
    EXPECT_EQ(faults_in(result.asset), "");
  }
  EXPECT_EQ(faults_in(generated({{"Rug", block(2, 0.002, 1.5)}}, {.import = {.role = Role::dynamic}}).asset),
            "");
}

TEST(Generate, AFloorOnTheBaseRisesNoMoreThanItMust) {
  const Fixed tray = generated({{"Tray", block(1, 0.022, 1)}});
  EXPECT_NEAR(collision_bounds(tray.asset.bodies.at(0)).max().y(), 0.028, 1e-4);
}

TEST(Generate, AHandleOnOneSideGetsNoPieceOnTheOther) {
  const Fixed result = generated(
      {{"Cupboard", Slabs{block(1, 1.6, 1), slab(0.35, 0.38, 0.4, 0.8, 0.5, 0.55)}}}, {.accept_all = true});
  for (const Collider& piece : result.colliders()) EXPECT_GT(piece.cooked.bounds.max().x(), 0);
}

TEST(Generate, ADoorGetsItsOwnCollisionAndCoversItsHandle) {
  for (const Engine engine : {Engine::any, Engine::unreal, Engine::godot}) {
    const Fixed result = generated(cabinet(), {.import = {.engine = engine}});
    EXPECT_EQ(result.colliders(0).size(), 1);
    EXPECT_TRUE(result.is_solid_at({0.32, 0.5, 0.35}, 1));
    EXPECT_THAT(result.colliders(2), testing::IsEmpty());
    EXPECT_THAT(run_rules(result.asset, {}), testing::IsEmpty());
  }
}

TEST(Generate, ADoorIsNotCleanMerelyBecauseItsCabinetHasCollision) {
  const Asset asset = asset_of(cabinet() + Parts{{"Cabinet-convcolonly", block(1, 1, 0.5)}});
  const Findings findings = run_rules(asset, {});
  ASSERT_EQ(findings.size(), 1);
  EXPECT_THAT(findings[0].problem, testing::StartsWith("Door"));
}

TEST(Generate, ADynamicPropForGodotIsOneRigidBodyOrSaysWhyNot) {
  const Settings settings{.import = {.engine = Engine::godot, .role = Role::dynamic}};
  const Asset as_read =
      import_bytes("a.glb", generated(cabinet(), settings).bytes, {.engine = Engine::godot});
  ASSERT_EQ(as_read.bodies.size(), 1);
  EXPECT_EQ(as_read.bodies[0].role, Role::dynamic);
  const Fixed fbx = fixed("a.fbx", fbx_of({{"Table", table()}}), settings, Generation::missing);
  EXPECT_EQ(fbx.fix().state, FixState::dropped);
  EXPECT_THAT(fbx.fix().reason, HasSubstr("glTF"));
}

TEST(Generate, AModelForUnityIsOnlyOffered) {
  EXPECT_EQ(generated({{"Table", table()}}, {.import = {.engine = Engine::unity}}).fix().state,
            FixState::offered);
}

TEST(Generate, ReplaceMakesItAnewOnceAndPlainGenerateFixesNothing) {
  const Parts parts = boxed("Table", table());
  EXPECT_THAT(generated(parts).result.repair.fixes, testing::IsEmpty());
  const Fixed once = generated(parts, {}, Generation::replace);
  EXPECT_EQ(once.fix().summary, "Replace its collision with 5 boxes");
  EXPECT_THAT(fixed("a.glb", once.bytes, {}, Generation::replace).result.repair.fixes, testing::IsEmpty());
}

TEST(GenerateCommand, PlansPagesWaiversAndUndoWorkAsForFix) {
  const Workspace here;
  here.write("Art/table.fbx", fbx_of(boxed("Table", table())));
  here.write("Art/cabinet.glb", glb_of(cabinet()));
  here.write("Art/plant.glb", glb_of({{"Plant", block(1, 1, 1)}}));
  here.write("hullcheck.toml",
             "ignore = ['missing-collision']\n"
             "waiver = [{rule = 'missing-collision', path = 'Art/plant.glb', reason = 'Walked through'}]");
  const std::string before = here.shell("cksum Art/*").out;
  EXPECT_THAT(here.run("generate Art --replace --plan plan.json --review page.html").out,
              HasSubstr("3 fixes verified"));
  EXPECT_THAT(here.read("page.html"), HasSubstr("Replace its collision with 5 boxes"));
  EXPECT_THAT(here.run("apply plan.json").out, HasSubstr("2 files written"));
  EXPECT_THAT(here.run("generate Art --replace").out, HasSubstr("0 fixes verified"));
  EXPECT_THAT(here.run("generate Art").err, HasSubstr("Add --replace"));
  EXPECT_EQ(here.run("undo").code, 0);
  EXPECT_EQ(here.shell("cksum Art/*").out, before);
}

}  // namespace
}  // namespace hullcheck::test::generating
