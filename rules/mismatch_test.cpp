// Collision against art: what is found, wherever the prop stands.
#include "geometry/registration.h"
#include "rules/test_support.h"

namespace hullcheck::test {
namespace {

// It has no symmetry, so any rotation or mirroring shows.
Slabs corner_sofa() {
  return {slab(-1, 1, 0, 0.4, -0.45, 0.45), slab(-1, 1, 0.4, 0.9, -0.45, -0.25),
          slab(0.3, 1, 0, 0.4, 0.45, 1.1)};
}

Slabs flight_of(int steps) {
  Slabs slabs;
  for (int i = 0; i < steps; ++i)
    slabs.push_back(slab(-0.6, 0.6, 0, 0.18 * (i + 1), -0.28 * (i + 1), -0.28 * i));
  return slabs;
}

Slabs wall_with_a_door() {
  return {slab(-4, -0.5, 0, 3, -0.1, 0.1), slab(0.5, 4, 0, 3, -0.1, 0.1), slab(-0.5, 0.5, 2.1, 3, -0.1, 0.1)};
}

Parts with_collision_moved(const Slabs& art, const Transform& slip) {
  Parts parts = fitted("Prop", art);
  for (Part& part : std::span(parts).subspan(1)) part.mesh = transformed(part.mesh, slip);
  return parts;
}

std::string first_problem(const Parts& parts) { return run_rules(asset_of(parts), {}).at(0).problem; }

Transform any_move_on_the_ground() {
  return Eigen::Translation3d(any_point(-20, 20)) * rotation_about(up, any_between(0, 6.28));
}

Transform any_slip() {
  const Vec3 direction = (any_point(-1, 1) + Vec3(0, 1e-7, 0)).normalized();
  const double scale = any_between(0.15, 0.7);
  const std::array slips{Transform(Eigen::Translation3d(any_between(0.35, 3) * direction)),
                         Transform(rotation_about(direction, any_between(0.6, 3.14))),
                         Transform(Eigen::Scaling(-1.0, 1.0, 1.0)),
                         Transform(Eigen::Scaling(scale)),
                         Transform(Eigen::Scaling(1 / scale)),
                         any_motion_or_mirror() * Eigen::Scaling(scale)};
  return slips.at(static_cast<size_t>(any_between(0, slips.size())));
}

RC_GTEST_PROP(Mismatch, AnyPlantedSlipIsFoundAndUndone, ()) {
  const Transform slip = any_slip();
  const Transform place = any_move_on_the_ground();
  const Asset asset = asset_of(moved(with_collision_moved(corner_sofa(), slip), place));
  RC_ASSERT(faults_in(asset).ends_with(" misaligned-collider"));
  RC_ASSERT(faults_in(asset).find(',') == std::string::npos);
  const Body& body = asset.bodies.at(0);
  const Registration found = register_collision(*body.art, cover_of(body), limit::size_match.value).value();
  RC_ASSERT(!found.has_rival);
  for (const Vec3& corner : mesh_of(corner_sofa()).points)
    RC_ASSERT((found.move * place * slip * corner - place * corner).norm() < 0.01);
}

RC_GTEST_PROP(Mismatch, MovingAPropKeepsItsFindings, ()) {
  const Bounds chest = block(1.2, 1, 0.8);
  const Bounds rail = slab(0, 4, 0.4, 0.8, -0.05, 0.05);
  const std::vector<std::pair<Parts, std::string>> cases{
      {prop("Post", {block(0.2, 1, 0.2)}, {block(1, 1, 1)}), "warning oversized-collider"},
      {prop("Crate", {chest}, {block(1.2, 0.6, 0.8)}), "warning uncovered-mesh"},
      {prop("Road", {block(12, 0.3, 4)}, {slab(-6, -0.5, 0, 0.3, -2, 2), slab(0.5, 6, 0, 0.3, -2, 2)}),
       "warning uncovered-mesh"},
      {boxed("Wall", wall_with_a_door()), "warning blocked-opening"},
      {boxed("Stairs", flight_of(6)), "warning unwalkable-stairs"},
      {prop("Rail", {slab(-4, 4, 0.4, 0.8, -0.05, 0.05)}, {rail, slab(-4, 0, 0.4, 0.8, -0.05, 0.14)}),
       "warning snag"},
      {fitted("Wall", wall_with_a_door()), ""},
      {fitted("Stairs", flight_of(6)), ""},
      {prop("Crate", {chest}, {padded(chest, 0.03)}), ""}};
  const Transform place = any_move_on_the_ground();
  for (const auto& [parts, faults] : cases) RC_ASSERT(faults_in(moved(parts, place)) == faults);
}

TEST(Mismatch, SpeaksInTheArtistsTerms) {
  EXPECT_THAT(first_problem(prop("Crate", {block(1, 1, 1)}, {block(1, 2, 1)})),
              testing::HasSubstr("twice as tall as its mesh"));
  EXPECT_THAT(first_problem(with_collision_moved(corner_sofa(), Transform(Eigen::Scaling(-1.0, 1.0, 1.0)))),
              testing::HasSubstr("mirrored"));
  EXPECT_THAT(first_problem(with_collision_moved({block(1.2, 1, 0.8)}, Transform(Eigen::Scaling(0.75)))),
              testing::HasSubstr("75% of the right size"));
  EXPECT_THAT(first_problem(prop("Table", table(), {table()[1]})),
              testing::HasSubstr("of Table has no collision"));
}

TEST(Mismatch, ClaimsAUnitFactorOnlyIfItIsOne) {
  EXPECT_THAT(first_problem(with_collision_moved(corner_sofa(), Transform(Eigen::Scaling(39.37)))),
              testing::HasSubstr("39.37 times"));
  EXPECT_THAT(first_problem(with_collision_moved(corner_sofa(), Transform(Eigen::Scaling(38.0)))),
              testing::HasSubstr("38 times"));
}

TEST(Mismatch, SomethingRoundIsShiftedAndNotTurned) {
  const Mesh drum = round_shape(ShapeKind::cylinder, {Vec3::Zero(), 0.6 * up, 1, 1}).mesh;
  const Mesh turned = transformed(drum, Transform(rotation_about(up, radians(9))));
  EXPECT_THAT(first_problem({{"Drum", turned}, {"UBX_Drum", block(2, 0.6, 2, -0.25)}}),
              testing::HasSubstr("25.0 cm away"));
}

TEST(Mismatch, AMissingStepIsALip) {
  Slabs collision = flight_of(6);
  collision.erase(collision.begin(), collision.begin() + 2);
  EXPECT_EQ(faults_in(prop("Stairs", flight_of(6), collision)), "warning unwalkable-stairs");
}

TEST(Mismatch, ACharacterThatStepsHigherClimbsIt) {
  RuleSettings settings;
  settings.character.step = 1.2;
  settings.disabled = {"full-bounds-box"};
  EXPECT_EQ(faults_in(boxed("Stairs", flight_of(6)), settings), "");
}

TEST(Mismatch, ABoxShapedTriangleMeshWrapsAPropAsABoxDoes) {
  EXPECT_EQ(faults_in({{"Bed", bed()}, {"Bed-colonly", around(bed())}}), "warning full-bounds-box");
}

TEST(Mismatch, ArtThatIsAnimatedByItselfIsNotCompared) {
  Json file = gltf_of({{"Logo", block(1, 1, 0.2)}, {"Logo_collider", block(2.5, 2.5, 2.5)}});
  EXPECT_NE(faults_in(import_bytes("a.gltf", file.dump())), "");
  file["animations"] = parse_json(R"([{"channels": [{"target": {"node": 0, "path": "rotation"}}]}])");
  EXPECT_EQ(faults_in(import_bytes("a.gltf", file.dump())), "");
}

TEST(Mismatch, ADynamicBodyWithNoCollisionIsAnError) {
  EXPECT_EQ(faults_in(asset_of({{"Crate", block(1, 1, 1)}}, {.role = Role::dynamic})),
            "error missing-collision");
}

}  // namespace
}  // namespace hullcheck::test
