// Each revision of glTF physics writes a primitive differently.
#include "audit/fix/test_support.h"
#include "base/text.h"

namespace hullcheck::test {
namespace {

// A razor-thin box on a dynamic body. SHAPE stands for the shape.
struct PhysicsRevision {
  const char* root;
  const char* node;
  const char* shape;
};

constexpr const char* untyped = R"({"box": {"size": [1.2, 0.7, 0.01]}})";
constexpr const char* typed = R"({"type": "box", "box": {"size": [1.2, 0.7, 0.01]}})";
constexpr const char* flat = R"({"type": "box", "size": [1.2, 0.7, 0.01]})";
constexpr std::array revisions{
    PhysicsRevision{"{}", R"({"MSFT_physics": {"rigidBody": {}, "collider": SHAPE}})", untyped},
    PhysicsRevision{R"({"MSFT_CollisionPrimitives": {"colliders": [SHAPE]}})",
                    R"({"MSFT_RigidBodies": {"rigidBody": {}, "collider": 0}})", untyped},
    PhysicsRevision{R"({"MSFT_collision_primitives": {"colliders": [SHAPE]}})",
                    R"({"MSFT_rigid_bodies": {"motion": {}, "collider": {"collider": 0}}})", typed},
    PhysicsRevision{R"({"KHR_collision_shapes": {"colliders": [SHAPE]}})",
                    R"({"KHR_rigid_bodies": {"motion": {}, "collider": {"collider": 0}}})", typed},
    PhysicsRevision{R"({"KHR_collision_shapes": {"shapes": [SHAPE]}})",
                    R"({"KHR_physics_rigid_bodies": {"motion": {}, "collider": {"shape": 0}}})", typed},
    PhysicsRevision{R"({"OMI_physics_shape": {"shapes": [SHAPE]}})",
                    R"({"OMI_physics_body": {"type": "rigid"}, "OMI_physics_shape": {"shape": 0}})", flat},
    PhysicsRevision{R"({"OMI_collider": {"colliders": [SHAPE]}})",
                    R"({"OMI_physics_body": {"type": "dynamic"}, "OMI_collider": {"collider": 0}})", flat},
};

std::string file_in(const PhysicsRevision& revision, const Mesh& art, const std::string& shape) {
  Json json = gltf_of({{"Prop", art}});
  json["extensions"] = Json::parse(replaced(revision.root, "SHAPE", shape));
  json["nodes"][0]["extensions"] = Json::parse(replaced(revision.node, "SHAPE", shape));
  return json.dump();
}

TEST(PhysicsRevisions, EachIsReadAndFixedInItsOwnTerms) {
  for (const PhysicsRevision& revision : revisions) {
    SCOPED_TRACE(revision.node);
    const std::string file = file_in(revision, box_mesh({.size = {1.2, 0.7, 0.08}}), revision.shape);
    EXPECT_EQ(import_bytes("a.gltf", file).bodies.at(0).role, Role::dynamic);
    const Fixed result = fixed("a.gltf", file, {.simulate_fixes = false});
    EXPECT_EQ(result.fix().summary, "Thicken to 8.0 cm") << result.fix().reason;
    EXPECT_EQ(faults_in(result.asset), "");
    EXPECT_EQ(address_of(result.colliders().at(0).site).slot,
              address_of(import_bytes("a.gltf", file).bodies[0].colliders.at(0).site).slot);
    EXPECT_EQ(result.colliders().at(0).shape.kind, ShapeKind::box);
  }
}

TEST(PhysicsRevisions, EachTakesNewPiecesOnItsBody) {
  const Mesh centred_bed = transformed(mesh_of(bed()), Transform(Eigen::Translation3d(0, -0.55, 0)));
  for (const PhysicsRevision& revision : revisions) {
    SCOPED_TRACE(revision.node);
    const std::string file =
        file_in(revision, centred_bed, replaced(revision.shape, "1.2, 0.7, 0.01", "1.6, 1.1, 2.1"));
    const Fixed result = fixed("a.gltf", file, {.simulate_fixes = false});
    EXPECT_EQ(result.asset.bodies.size(), 1);
    EXPECT_EQ(result.colliders().size(), 2) << result.fix().reason;
    EXPECT_EQ(faults_in(result.asset), "");
  }
}

}  // namespace
}  // namespace hullcheck::test
