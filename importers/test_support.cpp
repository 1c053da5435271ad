#include "importers/test_support.h"

#include <fstream>
#include <random>

#include "base/base64.h"
#include "base/bytes.h"
#include "importers/fbx/objects.h"
#include "importers/gltf/document.h"

namespace hullcheck::test {
namespace {

Json gltf_and_buffer(const Parts& parts, std::string& buffer) {
  nlohmann::json json{{"asset", {{"version", "2.0"}}}, {"scene", 0}};
  const auto add_accessor = [&](size_t start, size_t count, int type, const char* shape) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", start}, {"byteLength", buffer.size() - start}});
    json["accessors"].push_back({{"bufferView", json["accessors"].size()},
                                 {"count", count},
                                 {"componentType", type},
                                 {"type", shape}});
    return json["accessors"].size() - 1;
  };
  for (const Part& part : parts) {
    const size_t index = json["nodes"].size();
    (part.parent < 0 ? json["scenes"][0]["nodes"] : json["nodes"][part.parent]["children"]).push_back(index);
    json["nodes"].push_back({{"name", part.name}});
    if (part.mesh.points.empty()) continue;
    const Mesh mesh = transformed(part.mesh, part.transform);
    nlohmann::json primitive;
    size_t start = buffer.size();
    for (const Vec3& point : mesh.points) {
      for (const double coordinate : point) append_number(buffer, static_cast<float>(coordinate));
    }
    primitive["attributes"]["POSITION"] = add_accessor(start, mesh.points.size(), 5126, "VEC3");
    start = buffer.size();
    for (const Triangle& triangle : mesh.triangles) {
      for (const uint32_t corner : triangle) append_number(buffer, corner);
    }
    primitive["indices"] = add_accessor(start, 3 * mesh.triangles.size(), 5125, "SCALAR");
    json["nodes"][index]["mesh"] = json["meshes"].size();
    json["meshes"].push_back({{"primitives", nlohmann::json::array({primitive})}});
  }
  json["buffers"].push_back({{"byteLength", buffer.size()}});
  return json;
}

}  // namespace

Parts prop(const std::string& name, const Slabs& art, const Slabs& collision) {
  Parts parts{{name, art}};
  for (const Bounds& each : collision)
    parts.emplace_back(fmt::format("UCX_{}_{:02}", name, parts.size() - 1), each);
  return parts;
}

Parts operator+(Parts a, const Parts& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Parts moved(Parts parts, const Transform& motion) {
  for (Part& part : parts) part.transform = motion * part.transform;
  return parts;
}

Asset asset_of(const Parts& parts, const ImportSettings& settings) {
  return import_bytes("test.glb", glb_of(parts), settings);
}

Json gltf_of(const Parts& parts) {
  std::string buffer;
  Json json = gltf_and_buffer(parts, buffer);
  json["buffers"][0]["uri"] = "data:application/octet-stream;base64," + to_base64(buffer);
  return json;
}

std::string glb_of(const Parts& parts) {
  std::string buffer;
  const std::string text = gltf_and_buffer(parts, buffer).dump();
  return gltf::pack_glb(text, buffer);
}

std::string fbx_of(const Parts& parts, FbxForm form, double centimetres, bool z_up) {
  using namespace fbx;
  using namespace std::string_literals;
  Document file{.encoding = form == FbxForm::ascii        ? Encoding::ascii
                            : form == FbxForm::big_endian ? Encoding::big_endian
                                                          : Encoding::little_endian,
                .version = form == FbxForm::wide ? 7700U : 7400U};
  const Transform to_file(rotation_about(Vec3::UnitX(), radians(z_up ? 90 : 0)) * (100 / centimetres));
  std::vector<Record> objects;
  std::vector<Record> connections;
  int64_t id = 0;
  for (const Part& part : parts) {
    id += 2;
    const Mesh mesh = transformed(part.mesh, to_file * part.transform);
    std::vector<double> coordinates;
    std::vector<int32_t> indices;
    for (const Vec3& point : mesh.points) coordinates.insert(coordinates.end(), point.begin(), point.end());
    for (const auto& [a, b, c] : mesh.triangles)
      indices.insert(indices.end(), {int32_t(a), int32_t(b), ~int32_t(c)});
    objects.push_back(make_record(
        file, "Geometry", {id + 1, stored_name(file, "", "Geometry"), "Mesh"s},
        {make_array(file, "Vertices", coordinates), make_array(file, "PolygonVertexIndex", indices)}));
    objects.push_back(make_record(file, "Model", {id, stored_name(file, part.name, "Model"), "Mesh"s},
                                  {make_record(file, "Properties70", {})}));
    connections.push_back(make_record(file, "C", {"OO"s, id, int64_t{2} * (part.parent + 1)}));
    connections.push_back(make_record(file, "C", {"OO"s, id + 1, id}));
  }
  const Record settings = make_record(
      file, "Properties70", {},
      {make_enum_property(file, "UpAxis", z_up ? 2 : 1), make_enum_property(file, "FrontAxis", z_up ? 1 : 2),
       make_enum_property(file, "FrontAxisSign", z_up ? -1 : 1),
       make_record(file, "P", {"UnitScaleFactor"s, "double"s, ""s, ""s, centimetres})});
  file.root = make_record(
      file, "", {},
      {make_record(file, "FBXHeaderExtension", {},
                   {make_record(file, "FBXVersion", {static_cast<int32_t>(file.version)})}),
       make_record(file, "GlobalSettings", {}, {settings}), make_record(file, "Objects", {}, objects),
       make_record(file, "Connections", {}, connections)});
  return serialise(file);
}

Asset import_bytes(const Path& name, std::string bytes, const ImportSettings& settings) {
  Project project(settings);
  project.files.replace(name, share(std::move(bytes)));
  return *project.definition(name);
}

Asset import_file(const Path& path) { return import_bytes(path, read_file(path)); }

std::string refusal_of(const Path& name, std::string bytes, const ImportSettings& settings) {
  try {
    import_bytes(name, std::move(bytes), settings);
    return {};
  } catch (const ReadError& error) {
    return error.what();
  }
}

std::vector<Path> shared_assets(const std::string& folder) {
  std::vector<Path> paths;
  const char* shared = std::getenv("HULLCHECK_SHARED");
  if (shared == nullptr) return paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(Path(shared) / folder)) {
    if (is_asset_path(entry.path())) paths.push_back(entry.path());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

Scratch::Scratch()
    : path(std::filesystem::temp_directory_path() /
           fmt::format("hullcheck-test-{}", std::random_device()())) {
  std::filesystem::create_directories(path);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

Path Scratch::write(const Path& name, std::string_view bytes) const {
  std::filesystem::create_directories((path / name).parent_path());
  std::ofstream(path / name, std::ios::binary) << bytes;
  return path / name;
}

Path Scratch::copy_fixture(const std::string& name, const Path& to) const {
  return write(to.empty() ? Path(name) : to, read_file(fixture(name)));
}

}  // namespace hullcheck::test
