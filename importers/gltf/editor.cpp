#include "importers/gltf/editor.h"

#include "base/base64.h"
#include "base/bytes.h"
#include "base/text.h"
#include "importers/gltf/indices.h"
#include "importers/gltf/json_splice.h"

namespace hullcheck::gltf {
namespace {

bool lists(const Json& object, const char* key, NodeId node) {
  const Json& list = member(object, key);
  return std::find(list.begin(), list.end(), node) != list.end();
}

// glTF forbids empty lists.
void unlist(Json& object, const char* key, NodeId node) {
  if (!lists(object, key, node)) return;
  object[key].erase(std::find(object[key].begin(), object[key].end(), node));
  if (object[key].empty()) object.erase(key);
}

}  // namespace

Editor::Editor(const Document& document, Project& project)
    : json(document.json), document_(document), project_(project) {}

size_t Editor::append(const std::string& list, Json item) {
  Json& items = json[Json::json_pointer(list)];
  items.push_back(std::move(item));
  return items.size() - 1;
}

// Counting goes through the whole document, so it is done once. No edit gives an old item a further user.
bool Editor::has_other_users(const std::string& list, size_t index) {
  if (!counts_.contains(list)) counts_[list] = reference_counts(json, list);
  return counts_[list][index] > 1;
}

void Editor::open_buffer() {
  const Json& buffers = member(document_.json, "buffers");
  for (size_t i = 0; i < buffers.size() && !buffer_; ++i) {
    const std::optional<Path> file = side_file(document_, buffers[i]);
    const bool has_data = buffers[i].contains("uri") || (i == 0 && document_.binary_chunk);
    if (!has_data || buffers[i].contains("extensions")) continue;
    // A buffer that no mesh uses has not been read, and may not even be there.
    if (file && !(project_.writable_folder && is_within(*file, *project_.writable_folder) &&
                  project_.files.held(*file)))
      continue;
    data_ = Buffers(document_, project_.files).whole(i);
    buffer_ = i;
  }
  if (!buffer_)
    buffer_ = append("/buffers", {{"byteLength", 0}, {"uri", "data:application/octet-stream;base64,"}});
}

size_t Editor::add_accessor(std::string_view bytes, int target, Json accessor) {
  if (!buffer_) open_buffer();
  pad_to_multiple(data_, 4);
  accessor["bufferView"] = append("/bufferViews", {{"buffer", buffer_.value_or(0)},
                                                   {"byteOffset", data_.size()},
                                                   {"byteLength", bytes.size()},
                                                   {"target", target}});
  data_ += bytes;
  return append("/accessors", std::move(accessor));
}

size_t Editor::set_mesh(const Json& reference, const std::string& name, const Mesh& mesh,
                        const Json& material) {
  constexpr int vertex_target = 34962;
  constexpr int index_target = 34963;
  if (!all_finite(mesh.points))
    throw WriteError("another part of the collider's mesh has NaN or infinite coordinates");
  std::string positions;
  Bounds bounds;  // Measured on the floats as stored, because validators compare against those.
  for (const Vec3& point : mesh.points) {
    const Eigen::Vector3f stored = point.cast<float>();
    for (const float coordinate : stored) append_number(positions, coordinate);
    bounds.extend(Vec3(load_number<float>(&positions.end()[-12]), load_number<float>(&positions.end()[-8]),
                       load_number<float>(&positions.end()[-4])));
  }
  const bool wide = mesh.points.size() >= UINT16_MAX;
  std::string indices;
  for (const Triangle& triangle : mesh.triangles) {
    for (const uint32_t corner : triangle)
      wide ? append_number(indices, corner) : append_number<uint16_t>(indices, corner);
  }
  const auto list_of = [](const Vec3& point) { return Json{point.x(), point.y(), point.z()}; };
  Json primitive;
  primitive["attributes"]["POSITION"] = add_accessor(positions, vertex_target,
                                                     {{"componentType", 5126},
                                                      {"count", mesh.points.size()},
                                                      {"type", "VEC3"},
                                                      {"min", list_of(bounds.min())},
                                                      {"max", list_of(bounds.max())}});
  primitive["indices"] = add_accessor(
      indices, index_target,
      {{"componentType", wide ? 5125 : 5123}, {"count", 3 * mesh.triangles.size()}, {"type", "SCALAR"}});
  // Skip a textured material: it needs UVs, which colliders do not have.
  if (!material.is_null() && item(json, "materials", material).dump().find("Texture\"") == std::string::npos)
    primitive["material"] = material;

  if (reference.is_null() || has_other_users("/meshes", reference.get<size_t>())) {
    if (!reference.is_null()) --counts_["/meshes"][reference.get<size_t>()];
    return append("/meshes", {{"name", name}, {"primitives", Json::array({primitive})}});
  }
  json["meshes"][reference.get<size_t>()]["primitives"] = Json::array({primitive});
  return reference.get<size_t>();
}

size_t Editor::add_node(Json node, std::optional<NodeId> parent, NodeId beside) {
  const size_t index = append("/nodes", std::move(node));
  if (parent) json["nodes"][*parent]["children"].push_back(index);
  for (size_t scene = 0; !parent && scene < member(json, "scenes").size(); ++scene) {
    if (lists(document_.json["scenes"][scene], "nodes", beside))
      json["scenes"][scene]["nodes"].push_back(index);
  }
  return index;
}

void Editor::remove_node(NodeId node) {
  json["nodes"][node].erase("mesh");
  if (json["nodes"][node].contains("children")) return;
  json["nodes"][node].erase("name");  // With its name, the node would be read as a collider with no geometry.
  // An edit may have removed the other reference since the last count.
  if (has_other_users("/nodes", node)) counts_.erase("/nodes");
  if (has_other_users("/nodes", node) || !knows_every_extension(json["nodes"][node])) return;
  const auto has_it_as_a_root = [&](const Json& scene) { return lists(scene, "nodes", node); };
  if (const Json& scenes = member(json, "scenes");
      std::none_of(scenes.begin(), scenes.end(), has_it_as_a_root)) {
    for (Json& other : json["nodes"]) unlist(other, "children", node);
  }
  for (size_t scene = 0; scene < member(json, "scenes").size(); ++scene)
    unlist(json["scenes"][scene], "nodes", node);
}

void Editor::finish() {
  std::optional<std::string> binary_chunk;
  if (document_.binary_chunk) binary_chunk = *document_.binary_chunk;
  if (buffer_) {
    Json& buffer = json["buffers"][*buffer_];
    buffer["byteLength"] = data_.size();
    if (const std::optional<Path> file = side_file(document_, buffer)) {
      project_.files.replace(*file, share(std::move(data_)));
    } else if (buffer.contains("uri")) {
      const auto uri = buffer["uri"].get<std::string>();
      const std::string type = uri.substr(0, uri.find(','));
      buffer["uri"] = type + (lower_case(type).ends_with("base64") ? "," : ";base64,") + to_base64(data_);
    } else {
      binary_chunk = std::move(data_);
    }
  }
  remove_unused(json, document_.json);
  if (json == document_.json) return;
  std::string text = splice_json(document_.text, document_.json, json);
  project_.files.replace(
      document_.path,
      share(document_.is_binary ? pack_glb(std::move(text), std::move(binary_chunk), document_.later_chunks)
                                : std::move(text)));
}

}  // namespace hullcheck::gltf
