#include "importers/scenes/obj.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <sstream>

#include "base/text.h"
#include "importers/scenes/simple_meshes.h"

namespace hullcheck::scenes {
namespace {

// Keeps only the vertices and faces, and names each group by its index in `names`. Given the whole file,
// Assimp would open the material library, and split meshes where neither Godot nor Unity does.
std::string geometry_only(std::string_view bytes, std::vector<std::string>& names) {
  std::string text = "g 0\n";
  names = {"default"};
  std::istringstream lines(replaced(replaced(plain_utf8(bytes), "\\\r\n", " "), "\\\n", " "));
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.find_first_not_of(" \t"));
    const std::string_view word = std::string_view(line).substr(0, line.find_first_of(" \t\r"));
    if (word == "v" || word == "vt" || word == "vn" || word == "f") text.append(line) += '\n';
    if (word != "g") continue;
    std::istringstream words(line.substr(1));
    std::string name;
    for (std::string each; words >> each;) name += (name.empty() ? "" : "_") + each;
    auto known = std::ranges::find(names, name.empty() ? "default" : name);
    if (known == names.end()) known = names.insert(known, name);
    text += fmt::format("g {}\n", known - names.begin());
  }
  return text;
}

}  // namespace

std::vector<std::pair<std::string, Mesh>> read_obj_groups(std::string_view bytes, const ReadLimits& limits) {
  std::vector<std::string> names;
  const std::string text = geometry_only(bytes, names);
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(text.data(), text.size(), aiProcess_Triangulate, "obj");
  if (scene == nullptr) refuse("its geometry could not be decoded ({})", importer.GetErrorString());
  std::vector<std::pair<std::string, Mesh>> groups;
  groups.reserve(names.size());
  for (std::string& name : names) groups.emplace_back(std::move(name), Mesh());
  size_t triangles = 0;
  for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
    check_limit(triangles += part->mNumFaces, limits.triangles, "the number of triangles", "triangles");
    Mesh mesh;
    for (const aiVector3D& point : std::span(part->mVertices, part->mNumVertices))
      mesh.points.emplace_back(point.x, point.y, point.z);
    for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
      if (face.mNumIndices == 3)
        mesh.triangles.push_back({face.mIndices[0], face.mIndices[1], face.mIndices[2]});
    }
    append(groups.at(std::strtoul(part->mName.C_Str(), nullptr, 10)).second, welded(mesh));
  }
  std::erase_if(groups, [](const auto& group) { return group.second.triangles.empty(); });
  return groups;
}

}  // namespace hullcheck::scenes
