// Each fixer through each writer.
#include "audit/fix/test_support.h"
#include "audit/test_support.h"

namespace hullcheck::test {
namespace {

Settings everything() { return {.fix = {.generate = true}, .accept_all = true}; }

struct Fault {
  std::string rule;
  Parts parts;
};

std::vector<Fault> faults() {
  const Bounds crate = block(1, 1, 1);
  Mesh dented = subdivided(mesh_of({crate}));
  for (Vec3& point : dented.points) point.y() -= point == Vec3(0, 1, 0) ? 0.8 : 0;
  Mesh ball = subdivided(subdivided(subdivided(box_mesh({.size = {1, 1, 1}}))));
  for (Vec3& point : ball.points) point.normalize();
  Transform shear = Transform::Identity();
  shear(0, 1) = 0.2;
  return {{"empty-cook", prop("A", {crate}, {block(1, 0, 1)})},
          {"duplicate-collider", doubled_tv()},
          {"nested-collider", prop("A", {crate}, {crate, block(0.3, 0.3, 0.3, 0.2)})},
          {"swallowed-body", swallowed_mattress()},
          {"thin-rod", fitted("A", table(0.06, 0.012))},
          {"non-convex", {{"A", crate}, {"UCX_A", dented}}},
          {"too-many-vertices", {{"A", ball}, {"UCX_A", ball}}},
          {"misaligned-collider", prop("A", {block(1, 2, 0.1)}, {block(1, 0.1, 2)})},
          {"start-penetration",
           prop("A", {crate}, {block(1, 1.02, 1, -0.02)}) + fitted("Floor", {block(4, 1, 4, -1)})},
          {"missing-collision", fitted("A", {block(1, 1, 1, 5)}) + Parts{{"B", bed()}}},
          {"bad-primitive", {{"A", crate}, {"UBX_A", transformed(mesh_of({crate}), shear)}}},
          {"orphan-collider", {{"Crate", crate}, {"UCX_Crat_00", crate}}}};
}

// The same prop, with each UCX_ node turned into a hull of this revision under the mesh before it.
Json as_physics(const Parts& parts, const std::string& revision, const char* type = "convex") {
  Parts nested = parts;
  for (int i = 0, owner = 0; i < static_cast<int>(parts.size()); ++i)
    (parts[i].name.starts_with("UCX_") ? nested[i].parent : owner) =
        parts[i].name.starts_with("UCX_") ? owner : i;
  Json json = gltf_of(nested);
  Json shapes = Json::array();
  const bool is_omi = revision.starts_with("OMI");
  for (Json& node : json["nodes"]) {
    if (!node["name"].get<std::string>().starts_with("UCX_")) {
      if (node.contains("children"))
        node["extensions"][is_omi ? "OMI_physics_body" : revision]["motion"] =
            is_omi ? Json{{"type", "dynamic"}} : Json::object();
      continue;
    }
    const Json mesh{{"mesh", node["mesh"]}};
    node = {{"name", "Shape"}};
    Json& collider = node["extensions"][revision]["collider"];
    collider =
        revision == "KHR_physics_rigid_bodies"
            ? Json{{"geometry", {{"mesh", mesh["mesh"]}, {"convexHull", type == std::string("convex")}}}}
        : revision == "OMI_collider" ? Json(shapes.size())
                                     : Json{{"shape", shapes.size()}};
    shapes.push_back(revision == "OMI_collider" ? Json{{"type", type}, {"mesh", mesh["mesh"]}}
                                                : Json{{"type", type}, {type, mesh}});
  }
  if (revision == "OMI_collider") json["extensions"][revision]["colliders"] = shapes;
  if (revision == "OMI_physics_body" || revision == "KHR_rigid_bodies")
    json["extensions"][is_omi ? "OMI_physics_shape" : "KHR_collision_shapes"]["shapes"] = shapes;
  return json;
}

void expect_fixed(const std::string& rule, const std::string& name, const std::string& bytes) {
  SCOPED_TRACE(rule + " in " + name);
  const Fixed result = fixed(name, bytes, everything());
  EXPECT_GT(std::ranges::count(result.result.findings, rule, &FindingReport::rule), 0);
  EXPECT_TRUE(run_rules(result.asset, {}).empty())
      << faults_in(result.asset) << result.result.repair.fixes.back().reason;
}

TEST(EveryFixer, WorksThroughEveryWriter) {
  for (const auto& [rule, parts] : faults()) {
    expect_fixed(rule, "binary.fbx", fbx_of(parts, FbxForm::wide));
    expect_fixed(rule, "ascii.fbx", fbx_of(parts, FbxForm::ascii, 2.54, true));
    expect_fixed(rule, "a.glb", glb_of(parts));
    expect_fixed(rule, "a.gltf", gltf_of(parts).dump(1));
  }
}

TEST(EveryFixer, WorksInEachPhysicsRevision) {
  for (const std::string revision :
       {"KHR_physics_rigid_bodies", "KHR_rigid_bodies", "OMI_physics_body", "OMI_collider"}) {
    for (const auto& [rule, parts] : faults()) {
      if (rule != "bad-primitive" && rule != "orphan-collider")
        expect_fixed(rule, revision + ".gltf", as_physics(parts, revision).dump());
    }
    const std::string trimesh = as_physics({{"Bed", bed()}, {"UCX_Bed", bed()}}, revision, "trimesh").dump();
    expect_fixed("dynamic-trimesh", revision + ".gltf", trimesh);
    EXPECT_THAT(fixed("a.gltf", trimesh).bytes, Not(HasSubstr("UCX_")));
  }
}

TEST(Physics, ASharedShapeIsCopiedAndFiltersAndTriggersAreRespected) {
  Json json =
      gltf_of({{"TV", Mesh(box_mesh({.size = {1.2, 0.7, 0.08}}))}, {"Sensor", Mesh{}}, {"Other", Mesh{}}});
  json["extensions"] =
      Json::parse(R"({"KHR_implicit_shapes": {"shapes": [{"type": "box", "box": {"size": [1.2, 0.7, 0.02]}}]},
                                       "KHR_physics_rigid_bodies": {"collisionFilters": [{"collisionSystems": ["rays"]}]}})");
  json["nodes"][0]["extensions"]["KHR_physics_rigid_bodies"] =
      Json::parse(R"({"motion": {}, "collider": {"geometry": {"shape": 0}}})");
  json["nodes"][1]["extensions"]["KHR_physics_rigid_bodies"] =
      Json::parse(R"({"trigger": {"geometry": {"shape": 0}}})");
  const Json after = Json::parse(fixed("a.gltf", json.dump()).bytes);
  EXPECT_EQ(after["nodes"][1], json["nodes"][1]);
  const Json& shapes = after["extensions"]["KHR_implicit_shapes"]["shapes"];
  EXPECT_EQ(shapes[0]["box"]["size"][2], 0.02);
  EXPECT_NEAR(shapes[1]["box"]["size"][2].get<double>(), 0.08, 1e-6);

  json["scenes"][0]["nodes"] = {0};
  json["nodes"][0]["children"] = {2};
  json["nodes"][2]["extensions"]["KHR_physics_rigid_bodies"] =
      Json::parse(R"({"collider": {"geometry": {"shape": 0}, "collisionFilter": 0}})");
  EXPECT_THAT(faults_in(import_bytes("a.gltf", json.dump())), Not(HasSubstr("duplicate")));
}

TEST(Engine, ANamedOneSetsIslandsLimitsAndRate) {
  const Workspace here;
  here.copy_fixture("bed_two_hulls_one_node_sound.fbx", "bed.fbx");
  EXPECT_EQ(here.run("audit bed.fbx --fail-on warning").code, 0);
  EXPECT_THAT(here.run("audit bed.fbx --engine unreal").out, HasSubstr("full-bounds-box"));
  EXPECT_EQ(here.run("config --engine unity --format json").json()["settings"]["sim.rate"],
            Json({{"value", 50}, {"origin", "engine unity"}}));
  here.write("bare.glb", glb_of({{"Bed", bed()}}));
  EXPECT_THAT(here.run("fix bare.glb").out, HasSubstr("0 fixes"));
  EXPECT_THAT(here.run("fix bare.glb --select missing-collision --engine godot").out,
              HasSubstr("+ Bed-convcolonly_01"));
}

}  // namespace
}  // namespace hullcheck::test
