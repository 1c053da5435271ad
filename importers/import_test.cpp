#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <regex>

#include "importers/fbx/objects.h"
#include "importers/gltf/document.h"
#include "importers/test_support.h"

namespace hullcheck::test {
namespace {

using testing::HasSubstr;

Mesh all_art(const Asset& asset) {
  Mesh mesh;
  for (const Body& body : asset.bodies) append(mesh, body.art->mesh());
  return mesh;
}

// The greatest distance from a point of `a` to the nearest point of `b`.
double furthest_stray(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  double furthest = 0;
  for (const Vec3& point : a) {
    double nearest = infinity;
    for (const Vec3& other : b) nearest = std::min(nearest, (other - point).norm());
    furthest = std::max(furthest, nearest);
  }
  return furthest;
}

RC_GTEST_PROP(Import, EveryFormAndUnitGivesTheSameWorld, ()) {
  const Parts parts = moved({{"Bed", bed()}}, any_motion_or_mirror());
  const auto form = *rc::gen::element(FbxForm::binary, FbxForm::wide, FbxForm::big_endian, FbxForm::ascii);
  const Mesh read = all_art(import_bytes(
      "a.FbX", fbx_of(parts, form, *rc::gen::element(0.1, 1.0, 2.54, 100.0), *rc::gen::arbitrary<bool>())));
  RC_ASSERT(furthest_stray(read.points, all_art(asset_of(parts)).points) < 1e-5);
  RC_ASSERT(enclosed_volume(read) > 1.1);
}

TEST(Import, MatchesTheModellingToolsOwnObjExports) {
  size_t compared = 0;
  for (const Path& path : shared_assets("corpus/fbx/ufbx+ufbx")) {
    const Path twin = std::regex_replace(path.string(), std::regex(R"(_7\d00_\w+\.fbx)"), ".obj");
    if (twin == path || !exists(twin)) continue;
    const Asset asset = import_file(path);
    // An OBJ is in its tool's units and axes: inches and Z up from 3ds Max, centimetres from the others.
    const bool from_max = asset.units == "1 unit = 2.54 cm, Z up";
    std::vector<Vec3> expected;
    std::istringstream text(read_file(twin));
    for (std::string word; text >> word;) {
      Vec3 p;
      if (word == "v" && text >> p.x() >> p.y() >> p.z())
        expected.push_back(from_max ? Vec3(Vec3(p.x(), p.z(), -p.y()) * 0.0254) : Vec3(p / 100));
    }
    EXPECT_LT(furthest_stray(expected, all_art(asset).points), 5e-6) << path;
    EXPECT_LT(furthest_stray(all_art(asset).points, expected), 5e-6) << path;
    ++compared;
  }
  if (compared == 0) GTEST_SKIP() << "HULLCHECK_SHARED is not set";
}

TEST(Import, GltfAgreesWithAssimp) {
  if (!Assimp::Importer().IsExtensionSupported("glb")) GTEST_SKIP() << "This Assimp is built without glTF.";
  std::vector<Path> paths = shared_assets("corpus/gltf/google+draco");
  for (const char* name : {"table_sound.glb", "tv_razor_by_mirrored_scale.glb", "tv_razor_doubled.gltf"})
    paths.push_back(fixture(name));
  for (const Path& path : paths) {
    const Asset asset = import_file(path);
    Mesh ours = all_art(asset);
    for (const Collider& collider : asset.bodies.at(0).colliders) append(ours, collider.shape.mesh);
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(path.string(), aiProcess_PreTransformVertices);
    ASSERT_NE(scene, nullptr) << path;
    std::vector<Vec3> theirs;
    for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
      for (const aiVector3D& p : std::span(mesh->mVertices, mesh->mNumVertices))
        theirs.emplace_back(p.x, p.y, p.z);
    }
    EXPECT_LT(furthest_stray(theirs, ours.points) + furthest_stray(ours.points, theirs), 1e-5) << path;
  }
}

// Inserts the properties into the first empty Properties70 block of an ASCII FBX.
std::string with_properties(const std::string& text, const std::string& properties) {
  return std::regex_replace(text, std::regex(R"(Properties70: +\{\s*\})"),
                            "Properties70: {\n" + properties + "\n}",
                            std::regex_constants::format_first_only);
}

TEST(Import, FollowsFbxInheritanceAndGeometricTransforms) {
  Parts parts{{"Parent", block(1, 1, 1)}, {"Child", block(1, 1, 1)}};
  parts[1].parent = 0;
  const auto child_size = [&](int inherit) {
    std::string text = with_properties(
        fbx_of(parts, FbxForm::ascii),
        R"(P: "Lcl Scaling","Lcl Scaling","","A",2,1,1 P: "GeometricScaling","Vector3D","","",9,9,9)");
    text = with_properties(
        text,
        fmt::format(R"(P: "Lcl Rotation","Lcl Rotation","","A",0,0,90 P: "InheritType","enum","","",{})",
                    inherit));
    return Vec3(import_bytes("a.fbx", text).bodies.at(1).art->bounds().sizes());
  };
  EXPECT_TRUE(child_size(1).isApprox(Vec3(2, 1, 1), 1e-5));
  EXPECT_TRUE(child_size(0).isApprox(Vec3(1, 2, 1), 1e-5));
  EXPECT_TRUE(child_size(2).isApprox(Vec3(1, 1, 1), 1e-5));
}

TEST(Import, ReadsQuantisedPositions) {
  Json json = gltf_of({{"Box", block(1, 1, 1)}});
  // 0 0 0, 255 0 0, 0 255 51
  json["buffers"].push_back({{"byteLength", 9}, {"uri", "data:;base64,AAAA/wAAAP8z"}});
  json["bufferViews"][0] = {{"buffer", 1}, {"byteLength", 9}};
  json["accessors"][0] = {
      {"bufferView", 0}, {"count", 3}, {"componentType", 5121}, {"normalized", true}, {"type", "VEC3"}};
  json["meshes"][0]["primitives"][0].erase("indices");
  json["extensionsRequired"] = {"KHR_mesh_quantization"};
  EXPECT_TRUE(import_bytes("a.gltf", json.dump()).bodies.at(0).art->bounds().max().isApprox(Vec3(1, 1, 0.2)));
}

TEST(Import, KeepsACollidersEmptyGeometry) {
  const Parts parts{{"Crate", block(1, 1, 1)}, {"UCX_Crate", Mesh{}}};
  Json no_points = gltf_of(prop("Crate", {block(1, 1, 1)}, {block(1, 1, 1)}));
  no_points["accessors"][2]["count"] = no_points["accessors"][3]["count"] = 0;
  for (const Asset& asset :
       {asset_of(parts), import_bytes("a.fbx", fbx_of(parts)), import_bytes("a.gltf", no_points.dump())}) {
    EXPECT_EQ(asset.bodies.at(0).colliders.at(0).cooked.failure, CookFailure::no_geometry);
  }
}

TEST(Refusal, NamesTheCause) {
  const Parts parts{{"Box", block(1, 1, 1)}};
  const auto gltf_with = [&](const char* pointer, const Json& value) {
    Json json = gltf_of(parts);
    json[Json::json_pointer(pointer)] = value;
    return refusal_of("a.gltf", json.dump());
  };
  EXPECT_THAT(refusal_of("a.fbx", "version https://git-lfs.github.com/spec/v1\n"),
              HasSubstr("Git LFS pointer"));
  EXPECT_THAT(refusal_of("a.glb", ""), HasSubstr("empty"));
  EXPECT_THAT(refusal_of("a.fbx", "hello world"), HasSubstr("not an FBX file"));
  EXPECT_THAT(refusal_of("a.fbx", "FBXHeaderExtension: { FBXVersion: 6100 }"), HasSubstr("FBX 6.1"));
  EXPECT_THAT(refusal_of("a.glb", gltf::pack_glb("{\"asset\":!}", "")), HasSubstr("JSON is broken"));
  EXPECT_THAT(gltf_with("/buffers/0/uri", "gone.bin"), HasSubstr("gone.bin is missing"));
  EXPECT_THAT(gltf_with("/buffers/0/uri", "https://example.com/a.bin"), HasSubstr("only local files"));
  EXPECT_THAT(gltf_with("/extensionsRequired/0", "EXT_teleport"), HasSubstr("EXT_teleport"));
  EXPECT_THAT(gltf_with("/nodes/0/children/0", 0), HasSubstr("own ancestor"));
  EXPECT_THAT(gltf_with("/accessors/0/count", 4), HasSubstr("names a vertex"));
  EXPECT_THAT(gltf_with("/accessors/0/count", 4'000'000'000), HasSubstr("limits.triangles"));
}

TEST(Refusal, ADeepChainOfNodesIsPastTheLimit) {
  Parts chain(1100, {"Link", Mesh{}});
  for (int i = 1; i < 1100; ++i) chain[i].parent = i - 1;
  EXPECT_THAT(refusal_of("a.glb", glb_of(chain)), HasSubstr("limits.depth"));
  EXPECT_THAT(refusal_of("a.fbx", fbx_of(chain)), HasSubstr("limits.depth"));
}

RC_GTEST_PROP(Refusal, ATruncatedFileNeverReads, ()) {
  const std::string name = *rc::gen::element<std::string>(
      "tv_razor_doubled.fbx", "tv_razor_doubled_ascii.FBX", "tv_razor_doubled.glb");
  const std::string bytes = read_file(fixture(name));
  RC_ASSERT(refusal_of(name, bytes).empty());
  RC_ASSERT(
      !refusal_of(name, bytes.substr(0, static_cast<size_t>(any_between(0, 0.98) * bytes.size()))).empty());
}

RC_GTEST_PROP(Refusal, ADamagedFileReadsOrIsRefusedWithACause, ()) {
  const std::string name = *rc::gen::element<std::string>(
      "tv_razor_doubled.fbx", "tv_razor_doubled_ascii.FBX", "tv_razor_doubled.glb");
  std::string bytes = read_file(fixture(name));
  for (int i = 0; i < 4; ++i)
    bytes[static_cast<size_t>(any_between(0, 1) * bytes.size())] ^= static_cast<char>(1 << i);
  const std::string cause = refusal_of(name, bytes);  // Any other exception fails the test.
  RC_ASSERT(cause.empty() || cause.size() > 10);
}

}  // namespace
}  // namespace hullcheck::test
