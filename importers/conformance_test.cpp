// Tests of files whose correct reading is set by a specification or an engine. See fixtures/conformance.
#include "audit/fix/test_support.h"

namespace hullcheck::test {
namespace {

std::string bytes_of(const std::string& name) { return read_file(conformance_file(name)); }

Asset read_for(const std::string& name, Engine engine = Engine::any) {
  return import_bytes(name, bytes_of(name), {.engine = engine});
}

Fixed fixed_for(const std::string& name, Engine engine = Engine::any) {
  return fixed(name, bytes_of(name), {.import = {.engine = engine}, .accept_all = true});
}

void expect_art_at(const std::string& name, const Bounds& bounds) {
  const Asset asset = read_for(name);
  EXPECT_TRUE(is_near(asset.bodies.at(0).art->bounds(), bounds)) << name;
  EXPECT_EQ(faults_in(asset), "") << name;
  EXPECT_TRUE(fixed_for(name).bytes == bytes_of(name)) << name;
}

std::vector<ShapeKind> kinds_in(const Asset& asset) {
  std::vector<ShapeKind> kinds;
  for (const Body& body : asset.bodies) {
    for (const Collider& collider : body.colliders) kinds.push_back(collider.shape.kind);
  }
  return kinds;
}

// The names of the first node's direct children that have an OMI collider.
std::vector<std::string> omi_children(const std::string& text) {
  Json nodes = Json::parse(text)["nodes"];
  std::vector<std::string> names;
  for (const size_t child : nodes[0]["children"].get<std::vector<size_t>>()) {
    if (nodes[child]["extensions"]["OMI_physics_body"].contains("collider"))
      names.push_back(nodes[child]["name"]);
  }
  return names;
}

TEST(Conformance, AThickenedOmiShapeStaysADirectChildOfItsBody) {
  const Fixed tray = fixed_for("omi_godot_tray.gltf", Engine::godot);
  EXPECT_GT(tray.colliders().at(0).cooked.bounds.sizes().y(), 0.03);
  EXPECT_THAT(omi_children(tray.bytes), testing::ElementsAre("TrayShape"));
}

TEST(Conformance, OmiPiecesAreDirectChildrenAndKeepTheirFilter) {
  const Fixed result = fixed_for("omi_bed.gltf");
  EXPECT_EQ(omi_children(result.bytes).size(), 2);
  ASSERT_EQ(result.colliders().size(), 2);
  for (const Collider& piece : result.colliders())
    EXPECT_THAT(piece.layers.on, testing::ElementsAre("furniture"));
}

TEST(Conformance, AnOmiShapeOnAMeshIsReplacedBesideIt) {
  Json json = Json::parse(bytes_of("omi_godot_tray.gltf"));
  json["nodes"][2]["children"] = {1};  // The shape's node now carries the art, so it cannot move.
  json["nodes"][1]["translation"] = {0, -0.055, 0};
  json["nodes"][0]["children"] = {2};
  const Fixed tray = fixed("a.gltf", json.dump(), {.accept_all = true});
  EXPECT_GT(tray.colliders().at(0).cooked.bounds.sizes().y(), 0.03);
  EXPECT_EQ(omi_children(tray.bytes).size(), 1);
}

TEST(Conformance, OnlyItsJointsPlaceASkinnedMesh) {
  expect_art_at("skinned_under_armature.gltf", slab(4.5, 5.5, 0, 1, -0.5, 0.5));
}

TEST(Conformance, DefaultMorphWeightsApply) {
  expect_art_at("morph_default_weight.gltf", slab(2.5, 3.5, 0, 1, -0.5, 0.5));
}

TEST(Conformance, EachSceneBindsItsOwnColliders) {
  expect_art_at("two_scenes_same_names.gltf", block(1, 1, 1));
  const Asset asset = read_for("two_scenes_same_names.gltf");
  EXPECT_EQ(asset.bodies.at(0).colliders.size(), 1);
  EXPECT_EQ(asset.bodies.at(1).colliders.size(), 1);
}

TEST(Conformance, GpuInstancesAreArtExceptInGodot) {
  expect_art_at("gpu_instancing.gltf", slab(9.5, 20.5, 0, 1, -0.5, 0.5));
  EXPECT_THAT(read_for("gpu_instancing.gltf", Engine::godot).notes.at(0),
              testing::HasSubstr("gpu_instancing"));
}

TEST(Conformance, InterchangeKeepsBlendersCopyNumber) {
  const Asset asset = read_for("unreal_copy_number.fbx", Engine::unreal);
  EXPECT_EQ(faults_in(asset), "error orphan-collider");
  EXPECT_EQ(asset.bodies.at(1).name, "SM_Chair_01");
  EXPECT_EQ(asset.bodies.at(1).colliders.at(0).name, "UCX_SM_Chair_01.001");
}

TEST(Conformance, GodotIgnoresKhrPhysics) {
  EXPECT_THAT(kinds_in(read_for("khr_box.gltf")), testing::ElementsAre(ShapeKind::box));
  const Asset asset = read_for("khr_box.gltf", Engine::godot);
  EXPECT_TRUE(kinds_in(asset).empty());
  EXPECT_THAT(asset.notes.at(0), testing::HasSubstr("Godot ignores the extension KHR_physics_rigid_bodies"));
}

TEST(Conformance, GodotReadsOnlyTheOldOmiCapsule) {
  const auto bounds = [](Engine engine) {
    return collision_bounds(read_for("omi_capsule_new.gltf", engine).bodies.at(0));
  };
  EXPECT_TRUE(is_near(bounds(Engine::godot), block(1, 1, 1, -0.5)));
  EXPECT_TRUE(is_near(bounds(Engine::any), block(0.4, 1.4, 0.4, -0.7)));
}

TEST(Conformance, GodotMakesOneShapeForEachMesh) {
  EXPECT_EQ(faults_in(read_for("godot_shared_rigid.gltf", Engine::godot)), "error dynamic-trimesh");
  EXPECT_EQ(kinds_in(read_for("godot_shared_mesh.gltf", Engine::godot)), std::vector(3, ShapeKind::mesh));
}

TEST(Conformance, GodotTakesADotForAnUnderscore) {
  const Asset asset = read_for("godot_dot_col.gltf", Engine::godot);
  EXPECT_THAT(kinds_in(asset), testing::ElementsAre(ShapeKind::mesh));
  EXPECT_EQ(asset.bodies.at(0).role, Role::fixed);
}

TEST(Conformance, FbxLeavesOutOnlyTheParentsOwnScale) {
  expect_art_at("inherit_rrs_under_rrss.fbx", block(2, 2, 2));
}

TEST(Conformance, FbxPreRotationMayBeForLimitsOnly) {
  expect_art_at("rotation_space_for_limit_only.fbx", slab(0, 2, 0, 0.2, 0, 0.2));
}

TEST(Conformance, FbxTransformsAreDoubles) {
  expect_art_at("far_origin.fbx", slab(-0.277, 0.723, 0, 1, -0.5, 0.5));
}
TEST(Conformance, AnFbxRecordMayLeaveOutItsEnd) { expect_art_at("zero_end_offset.fbx", block(1, 1, 1)); }
TEST(Conformance, ADataUriMayBeEscaped) { expect_art_at("data_pct.gltf", block(1, 1, 1)); }

TEST(Conformance, WhatGltfpackWritesIsReadAndFixed) {
  EXPECT_EQ(faults_in(read_for("khr_meshopt.glb")), "error duplicate-collider, error thin-plate");
  const Fixed result = fixed_for("khr_meshopt.glb");
  EXPECT_EQ(faults_in(result.asset), "");
  EXPECT_EQ(result.colliders().size(), 1);
}

TEST(Conformance, AnOmiFilterOfMinusOneIsNone) {
  const Asset asset = read_for("omi_filter_minus1.gltf");
  EXPECT_EQ(faults_in(asset), "");
  EXPECT_EQ(asset.bodies.at(0).colliders.at(0).layers, Layers{});
}

TEST(Conformance, OnlyTheTwoBodiesOfOneJointStopColliding) {
  EXPECT_THAT(faults_in(read_for("khr_unrelated_joints.gltf")), testing::HasSubstr("start-penetration"));
  Json json = Json::parse(bytes_of("khr_unrelated_joints.gltf"));
  json["nodes"][2]["extensions"]["KHR_physics_rigid_bodies"]["joint"]["connectedNode"] = 5;
  EXPECT_EQ(faults_in(import_bytes("a.gltf", json.dump())), "");
}

TEST(Conformance, TheLegacyImporterFindsItsLettersAnywhere) {
  const Asset asset = read_for("legacy_usp_in_name.fbx", Engine::unreal_legacy);
  EXPECT_EQ(asset.bodies.at(0).colliders.at(0).name, "SM_SUSPENSION");
  EXPECT_THAT(asset.notes.at(0), testing::HasSubstr("its name contains USP"));
  EXPECT_FALSE(read_for("legacy_usp_in_name.fbx", Engine::unreal).bodies.at(0).art->empty());
}

TEST(Conformance, TheLegacyImporterBindsUnderBothNames) {
  const Asset asset = read_for("legacy_binds_twice.fbx", Engine::unreal_legacy);
  EXPECT_EQ(asset.bodies.at(0).colliders.at(1).name, "UCX_Rock_01");
  EXPECT_EQ(asset.bodies.at(1).colliders.size(), 1);
  EXPECT_TRUE(fixed_for("legacy_binds_twice.fbx", Engine::unreal_legacy).bytes ==
              bytes_of("legacy_binds_twice.fbx"));
}

TEST(Conformance, TheLegacyImporterDropsAnExactCopy) {
  const Asset asset = read_for("legacy_exact_duplicate.fbx", Engine::unreal_legacy);
  EXPECT_EQ(asset.bodies.at(0).colliders.size(), 1);
  EXPECT_THAT(faults_in(asset), testing::Not(testing::HasSubstr("duplicate")));
  // Once the first collider changes, the importer would keep the copy, so the fix must remove it.
  const Fixed tv = fixed("a.fbx", fbx_of(doubled_tv()), {.import = {.engine = Engine::unreal_legacy}});
  EXPECT_EQ(faults_in(tv.asset), "");
  EXPECT_EQ(tv.colliders().size(), 1);
}

TEST(Conformance, TheProposedShapesOfGltf21AreRefusedByName) {
  EXPECT_THAT(refusal_of("a.gltf", bytes_of("gltf21_core_shapes.gltf")), testing::HasSubstr("glTF 2.1"));
}

TEST(Conformance, AStudiosOwnPatternIsCollisionUnderAStatedBody) {
  const Asset asset = import_bytes("a.gltf", bytes_of("crate_own_pattern.gltf"),
                                   {.name_patterns = {{ShapeKind::hull, {"*_phys"}}}});
  EXPECT_EQ(asset.bodies.at(0).art->mesh().triangles.size(), 12);
  EXPECT_EQ(asset.bodies.at(0).colliders.at(0).name, "Crate_phys");
}

TEST(Conformance, FiltersGiveLayers) {
  for (const char* name : {"bed_with_hitboxes.gltf", "tv_with_hitbox.gltf"}) {
    const Body body = read_for(name).bodies.at(0);
    EXPECT_NE(body.colliders.at(0).layers, body.colliders.at(1).layers) << name;
  }
}

TEST(Conformance, AShapeKnowsItsPivotAndWhetherFlatIsSolid) {
  EXPECT_EQ(read_for("pane_at_5km.glb").bodies.at(0).colliders.at(0).shape.pivot, Vec3(5000, 0, 5000));
  EXPECT_TRUE(read_for("khr_box.gltf").bodies.at(0).colliders.at(0).shape.flat_is_solid);
  const auto is_solid = [](const char* name, Engine engine) {
    const Asset asset = asset_of({{"Floor", block(1, 0, 1)}, {name, block(1, 0, 1)}}, {.engine = engine});
    return asset.bodies.at(0).colliders.at(0).shape.flat_is_solid;
  };
  EXPECT_TRUE(is_solid("UBX_Floor", Engine::unity));
  EXPECT_TRUE(is_solid("UCX_Floor", Engine::unreal));
  EXPECT_FALSE(is_solid("UBX_Floor", Engine::unreal));
  EXPECT_FALSE(is_solid("UCX_Floor", Engine::any));
}

TEST(Conformance, AnUnknownPhysicsExtensionIsNoted) {
  Json json = gltf_of({{"Crate", block(1, 1, 1)}});
  json["nodes"][0]["extensions"]["ACME_glow"] = Json::object();
  EXPECT_TRUE(import_bytes("a.gltf", json.dump()).notes.empty());
  json["nodes"][0]["extensions"]["ACME_colliders"] = Json::object();
  EXPECT_THAT(import_bytes("a.gltf", json.dump()).notes.at(0), testing::HasSubstr("ACME_colliders"));
}

TEST(Damage, AZeroedTailIsRefused) {
  EXPECT_THAT(refusal_of("a.glb", bytes_of("zero_tail.glb")), testing::HasSubstr("ends in zeros"));
  const std::string whole = glb_of(doubled_tv());
  EXPECT_EQ(refusal_of("a.glb", whole), "");
  for (size_t lost = 12; lost < whole.size(); lost += 7)  // Zeroes at least the last triangle.
    EXPECT_NE(refusal_of("a.glb", whole.substr(0, whole.size() - lost) + std::string(lost, '\0')), "")
        << lost;
}

// The C library stops the test if memory is freed twice.
TEST(Damage, ARefusalHalfWayThroughAValueFreesItOnce) {
  EXPECT_THAT(refusal_of("a.fbx", bytes_of("double_free.fbx")), testing::HasSubstr("damaged"));
  Json json = Json::parse(bytes_of("omi_bed.gltf"));
  json["nodes"][2]["extensions"]["OMI_physics_body"]["collider"]["collisionFilter"] = 7;
  EXPECT_THAT(refusal_of("a.gltf", json.dump()), testing::HasSubstr("collisionFilters[7]"));
}

}  // namespace
}  // namespace hullcheck::test
