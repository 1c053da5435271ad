#include "importers/fbx/assimp_scene.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>

#include "base/errors.h"

namespace hullcheck::fbx {
namespace {

void append_part(Mesh& mesh, const aiMesh& part) {
  const auto first = static_cast<uint32_t>(mesh.points.size());
  for (const aiVector3D& point : std::span(part.mVertices, part.mNumVertices)) {
    mesh.points.emplace_back(point.x, point.y, point.z);
  }
  for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    const Triangle triangle{face.mIndices[0], face.mIndices[1], face.mIndices[2]};
    if (std::ranges::max(triangle) >= part.mNumVertices) refuse("a face names a vertex that its mesh lacks");
    mesh.triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
  }
}

}  // namespace

std::map<std::string, Mesh> load_with_assimp(std::string_view bytes) {
  // Reused: creating an importer costs as much as reading a small prop.
  thread_local Assimp::Importer importer;
  importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true);
  const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
  const auto has_polygons = [](const aiMesh* mesh) {
    return (mesh->mPrimitiveTypes & aiPrimitiveType_POLYGON) != 0;
  };
  if (scene != nullptr && std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), has_polygons)) {
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate);
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    refuse("its geometry could not be decoded ({})", importer.GetErrorString());
  }
  std::map<std::string, Mesh> meshes;
  for (const aiNode* node : std::span(scene->mRootNode->mChildren, scene->mRootNode->mNumChildren)) {
    for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes))
      append_part(meshes[node->mName.C_Str()], *scene->mMeshes[part]);
  }
  importer.FreeScene();
  return meshes;
}

}  // namespace hullcheck::fbx
