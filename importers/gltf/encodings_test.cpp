// Tests of glTF's mesh compression and of the different drafts of its physics shapes.
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "base/base64.h"
#include "base/bytes.h"
#include "importers/test_support.h"

namespace hullcheck::test {
namespace {

// Reads a file of one node and one primitive, built from the given buffer, views and accessors.
Mesh unpacked(const std::string& buffer, const Json& views, const Json& accessors, const Json& primitive) {
  const Json json{
      {"asset", {{"version", "2.0"}}},
      {"nodes", {{{"mesh", 0}}}},
      {"meshes", {{{"primitives", {primitive}}}}},
      {"buffers", {{{"byteLength", buffer.size()}, {"uri", "data:;base64," + to_base64(buffer)}}}},
      {"bufferViews", views},
      {"accessors", accessors}};
  return import_bytes("a.gltf", json.dump()).bodies.at(0).art->mesh();
}

RC_GTEST_PROP(GltfEncodings, MeshoptWithQuantisedPositions, ()) {
  const Solid solid = any_solid();
  std::string points;
  for (const Vec3& point : solid.surface.points) {
    for (const double part : {point.x(), point.y(), point.z(), 0.0})
      append_number<int16_t>(points, std::lround(part * INT16_MAX));
  }
  const size_t count = solid.surface.points.size();
  const size_t corners = 3 * solid.surface.triangles.size();
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(count, 8) +
                                    meshopt_encodeIndexBufferBound(corners, count));
  const size_t first = meshopt_encodeVertexBuffer(packed.data(), packed.size(), points.data(), count, 8);
  const size_t second = meshopt_encodeIndexBuffer(&packed[first], packed.size() - first,
                                                  solid.surface.triangles[0].data(), corners);
  const auto view = [](size_t offset, size_t length, size_t stride, size_t items, const char* mode) {
    const Json packing{{"buffer", 0},          {"byteOffset", offset}, {"byteLength", length},
                       {"byteStride", stride}, {"count", items},       {"mode", mode}};
    return Json{
        {"buffer", 0}, {"byteStride", stride}, {"extensions", {{"EXT_meshopt_compression", packing}}}};
  };
  const Mesh mesh = unpacked(
      {packed.begin(), packed.end()},
      {view(0, first, 8, count, "ATTRIBUTES"), view(first, second, 4, corners, "TRIANGLES")},
      {{{"bufferView", 0}, {"componentType", 5122}, {"normalized", true}, {"count", count}, {"type", "VEC3"}},
       {{"bufferView", 1}, {"componentType", 5125}, {"count", corners}, {"type", "SCALAR"}}},
      {{"attributes", {{"POSITION", 0}}}, {"indices", 1}});
  RC_ASSERT(std::abs(enclosed_volume(mesh) - solid.volume) < 1e-4 * surface_area(mesh));
}

TEST(GltfEncodings, Draco) {
  const Mesh art = mesh_of(table());
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(static_cast<int>(art.triangles.size()));
  const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  for (uint32_t i = 0; i < art.triangles.size(); ++i) {
    const auto corner = [&](int at) {
      return Eigen::Vector3f(art.points[art.triangles[i][at]].cast<float>());
    };
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(i), corner(0).data(), corner(1).data(),
                                      corner(2).data());
  }
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  const Json packing{{"bufferView", 0}, {"attributes", {{"POSITION", 0}}}};
  const Mesh mesh = unpacked(
      {packed.data(), packed.size()}, {{{"buffer", 0}, {"byteLength", packed.size()}}},
      {{{"componentType", 5126}, {"count", art.points.size()}, {"type", "VEC3"}}},
      {{"attributes", {{"POSITION", 0}}}, {"extensions", {{"KHR_draco_mesh_compression", packing}}}});
  EXPECT_NEAR(enclosed_volume(mesh), enclosed_volume(art), 1e-6);
}

Collider physics_collider(const char* root, const char* node) {
  Json json = gltf_of({{"Prop", block(1, 1, 1)}, {"Source", block(1, 3, 1)}});
  json["scenes"][0]["nodes"] = {0};
  json["extensions"] = Json::parse(root);
  json["nodes"][0]["extensions"] = Json::parse(node);
  json["nodes"][0]["scale"] = {2, 2, 2};
  return import_bytes("a.gltf", json.dump()).bodies.at(0).colliders.at(0);
}

TEST(GltfEncodings, EachDraftMeasuresACapsuleItsOwnWay) {
  const auto height = [](const char* root, const char* node) {
    return physics_collider(root, node).cooked.bounds.sizes().y();
  };
  const char* khr = R"({"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 0}}}})";
  const char* omi = R"({"OMI_physics_body": {"collider": {"shape": 0}}})";
  EXPECT_NEAR(
      height(R"({"KHR_implicit_shapes": {"shapes": [{"type": "capsule", "capsule": {"height": 1}}]}})", khr),
      3, 1e-9);
  EXPECT_NEAR(height(R"({"KHR_implicit_shapes": {"shapes": [{"type": "sphere"}]}})", khr), 2, 1e-9);
  EXPECT_NEAR(
      height(
          R"({"OMI_physics_shape": {"shapes": [{"type": "capsule", "capsule": {"radius": 0.25, "height": 1}}]}})",
          omi),
      2, 1e-9);
  EXPECT_NEAR(
      height(
          R"({"OMI_physics_shape": {"shapes": [{"type": "capsule", "capsule": {"radiusTop": 0.5, "height": 1}}]}})",
          omi),
      4, 1e-9);
  EXPECT_NEAR(
      height("{}",
             R"({"KHR_physics_rigid_bodies": {"collider": {"geometry": {"node": 1, "convexHull": true}}}})"),
      6, 1e-6);
}

}  // namespace
}  // namespace hullcheck::test
