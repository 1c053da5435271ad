#include "importers/unity/meshes.h"

#include <fmt/ranges.h>

#include <cstring>

#include "importers/scenes/simple_meshes.h"
#include "importers/unity/model.h"

namespace hullcheck::unity {
namespace {

Transform mirror() { return Transform(Eigen::Scaling(mirrored(Vec3::Ones()))); }

scenes::MeshRef built_in_mesh(Id id) {
  static const std::map<Id, scenes::MeshRef> meshes{
      {10202, scenes::share_mesh(box_mesh({.size = Vec3::Ones()}))},
      {10206, scenes::share_mesh(scenes::cylinder_mesh(0.5, 0.5, 2, 20))},
      {10207, scenes::share_mesh(scenes::capsule_mesh(0.5, 0, 20))},
      {10208, scenes::share_mesh(scenes::capsule_mesh(0.5, 1, 20))},
      {10209, scenes::share_mesh(scenes::rectangle_mesh({0, 0, 10}, {10, 0, 0}))},
      {10210, scenes::share_mesh(scenes::rectangle_mesh({0, 1, 0}, {1, 0, 0}))}};
  const auto found = meshes.find(id);
  return found != meshes.end() ? found->second : nullptr;
}

template <class Number>
Number stored_number(std::string_view bytes, size_t at) {
  if (at > bytes.size() || bytes.size() - at < sizeof(Number)) refuse("its data is cut short");
  Number number{};
  std::memcpy(&number, bytes.data() + at, sizeof number);
  return number;
}

size_t count_in(const Yaml& value) { return static_cast<uint32_t>(whole_in(value.text)); }

std::vector<Vec3> stored_points(const Yaml& fields) {
  // The size in bytes of each vertex channel format. Mesh version 10 dropped the third format, which was for
  // colours.
  constexpr std::array<size_t, 13> sizes{4, 2, 1, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4};
  const Yaml& data = fields["m_VertexData"];
  const std::vector<Yaml>& channels = data["m_Channels"].children;
  if (count_in(fields["m_MeshCompression"]) != 0) refuse("it uses Mesh Compression, which is not supported");
  if (channels.empty() || count_in(channels.front()["format"]) != 0)
    refuse("its vertex positions are not stored as 32-bit floats");
  size_t stride = 0;
  for (const Yaml& channel : channels) {
    size_t format = count_in(channel["format"]);
    if (format > 2 && count_in(fields["serializedVersion"]) >= 10) ++format;
    if (format >= sizes.size()) refuse("a vertex channel has an unknown format");
    if (count_in(channel["stream"]) == 0)
      stride = std::max(
          stride, count_in(channel["offset"]) + sizes.at(format) * (count_in(channel["dimension"]) & 15));
  }
  const std::string bytes = bytes_of_hex(data["_typelessdata"].text);
  std::vector<Vec3> points;
  for (size_t left = stride > 0 ? count_in(data["m_VertexCount"]) : 0,
              at = count_in(channels.front()["offset"]);
       left > 0; --left, at += stride) {
    const auto point = stored_number<std::array<float, 3>>(bytes, at);
    points.emplace_back(point[0], point[1], point[2]);
  }
  return points;
}

Mesh stored_mesh(const Yaml& fields, const ReadLimits& limits) {
  Mesh mesh{stored_points(fields)};
  const std::string bytes = bytes_of_hex(fields["m_IndexBuffer"].text);
  const size_t width = fields["m_IndexFormat"].text == "1" ? 4 : 2;
  for (const Yaml& part : fields["m_SubMeshes"].children) {
    const size_t triangles = count_in(part["topology"]) == 0 ? count_in(part["indexCount"]) / 3 : 0;
    check_limit(mesh.triangles.size() + triangles, limits.triangles, "the number of triangles", "triangles");
    const size_t base = count_in(part["baseVertex"]);
    for (size_t i = 0, at = count_in(part["firstByte"]); i < triangles; ++i) {
      for (uint32_t& corner : mesh.triangles.emplace_back()) {
        corner =
            base + (width == 4 ? stored_number<uint32_t>(bytes, at) : stored_number<uint16_t>(bytes, at));
        at += width;
        if (corner >= mesh.points.size()) refuse("a face names a vertex that does not exist");
      }
    }
  }
  return transformed(scenes::welded(mesh), mirror());
}

using StoredMeshes = std::map<Id, FoundMesh>;

StoredMeshes read_stored_meshes(const Path& file, Project& project) {
  const DocumentRef document = open_document(file, project);
  StoredMeshes meshes;
  for (const Entry& entry : document->entries) {
    if (entry.type != Class::mesh) continue;
    try {
      meshes[entry.id].mesh =
          scenes::share_mesh(stored_mesh(document->fields_of(entry), project.settings_of(file).limits));
    } catch (const ReadError& error) {
      meshes[entry.id].why_not = error.what();
    }
  }
  return meshes;
}

scenes::MeshRef mesh_in_file(const Path& file, Id id, Project& project) {
  if (is_text_asset(file)) {
    const auto meshes = project.step<StoredMeshes>(file, read_stored_meshes, Project::Keep::for_the_run);
    const auto found = meshes->find(id);
    if (found != meshes->end() && !found->second.mesh) throw ReadError(found->second.why_not);
    if (found != meshes->end()) return found->second.mesh;
  } else if (const auto model = open_model(file, project); model->meshes.contains(id)) {
    return model->meshes.at(id);
  }
  refuse("it has no mesh with the id {}", id);
}

template <class Number>
std::string hex_of(Number number) {
  return fmt::format("{:02x}", fmt::join(std::bit_cast<std::array<uint8_t, sizeof number>>(number), ""));
}

}  // namespace

bool is_built_in(const Reference& reference) { return reference.guid.starts_with("0000000000000000"); }

FoundMesh find_mesh(const Reference& reference, UnityProject& unity, Project& project) {
  if (is_built_in(reference)) {
    const scenes::MeshRef mesh = built_in_mesh(reference.id);
    return {mesh, "",
            mesh ? "" : fmt::format("Unity's built-in mesh {} (its shape is not known)", reference.id)};
  }
  const std::optional<Path> file =
      reference.guid.empty() ? reference.file : unity.file_with_guid(reference.guid);
  if (!file)
    return {.why_not = fmt::format("the asset {} (it is not in the project; a package may be missing)",
                                   reference.guid)};
  try {
    return {mesh_in_file(*file, reference.id, project), is_scene_path(*file) ? "" : *file};
  } catch (const ReadError& error) {
    return {.why_not = fmt::format("{} ({})", *file, error.what())};
  }
}

// Writes mesh version 8. It dates from Unity 5, and every later editor upgrades it.
std::string mesh_fields(const Mesh& mesh, std::string_view name) {
  if (mesh.points.size() > UINT16_MAX)
    refuse_to_write("the mesh has too many vertices to store in this file");
  const Mesh own = transformed(mesh, mirror());
  std::string indices;
  std::string points;
  for (const Triangle& triangle : own.triangles) {
    for (const uint32_t corner : triangle) indices += hex_of(static_cast<uint16_t>(corner));
  }
  for (const Vec3& point : own.points) {
    for (const double part : point) points += hex_of(static_cast<float>(part));
  }
  std::string channels;
  for (int channel = 0; channel < 8; ++channel)
    channels += fmt::format("    - stream: 0\n      offset: 0\n      format: 0\n      dimension: {}\n",
                            channel == 0 ? 3 : 0);
  const Bounds bounds = bounds_of(own.points);
  return fmt::format(
      "  m_Name: {0}\n  serializedVersion: 8\n  m_SubMeshes:\n  - serializedVersion: 2\n    firstByte: 0\n"
      "    indexCount: {1}\n    topology: 0\n    firstVertex: 0\n    vertexCount: {2}\n    localAABB:\n"
      "      m_Center: {3}\n      m_Extent: {4}\n  m_MeshCompression: 0\n  m_IsReadable: 1\n  "
      "m_KeepVertices: 1\n"
      "  m_KeepIndices: 1\n  m_IndexBuffer: {5}\n  m_Skin: []\n  m_VertexData:\n    m_CurrentChannels: 1\n"
      "    m_VertexCount: {2}\n    m_Channels:\n{6}    m_DataSize: {7}\n    _typelessdata: {8}\n  "
      "m_LocalAABB:\n"
      "    m_Center: {3}\n    m_Extent: {4}\n  m_MeshUsageFlags: 0\n",
      name, 3 * own.triangles.size(), own.points.size(), vector_text(bounds.center()),
      vector_text(bounds.sizes() / 2), indices, channels, points.size() / 2, points);
}

}  // namespace hullcheck::unity
