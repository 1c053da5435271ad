// Accessors are read here, not by Assimp, which returns garbage for quantised positions, lacks meshopt,
// fails a whole file for one empty primitive, and fails on Draco with 32-bit indices.
#include "importers/gltf/meshes.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

#include <numeric>

#include "importers/bytes.h"

namespace hullcheck::gltf {
namespace {

enum ComponentType { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };
enum Mode { triangle_list = 4, triangle_strip = 5, triangle_fan = 6 };

size_t component_size(size_t type) {
  if (type == int8 || type == uint8) return 1;
  if (type == int16 || type == uint16) return 2;
  if (type == uint32 || type == float32) return 4;
  refuse("the file is damaged: an accessor has the unknown component type {}", type);
}

double load_component(const char* bytes, size_t type, bool normalised) {
  const auto load = [&]<class Integer>(Integer) {
    const double value = load_number<Integer>(bytes);
    return normalised ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
  };
  switch (type) {
    case int8:
      return load(int8_t{});
    case uint8:
      return load(uint8_t{});
    case int16:
      return load(int16_t{});
    case uint16:
      return load(uint16_t{});
    case uint32:
      return load(uint32_t{});
    default:
      return load_number<float>(bytes);
  }
}

std::string meshopt_decoded(const Json& packing, std::string_view packed) {
  const size_t count = size_member(packing, "count");
  const size_t stride = size_member(packing, "byteStride");
  const Json& mode = member(packing, "mode");
  const bool valid = mode == "ATTRIBUTES"
                         ? stride > 0 && stride <= 256 && stride % 4 == 0
                         : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  if (!valid) refuse("the file is damaged: a meshopt buffer has an impossible layout");
  int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = meshopt_decodeIndexBuffer;
  if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string bytes(count * stride, '\0');
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    refuse("the file is damaged: a meshopt buffer does not decompress");
  }
  // The other filters are for normals and rotations.
  if (member(packing, "filter") == "EXPONENTIAL" && stride % 4 == 0)
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

Mesh draco_decoded(std::string_view packed, const Json& packing, const Json& positions) {
  draco::DecoderBuffer buffer;
  buffer.Init(packed.data(), packed.size());
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    refuse("the file is damaged: a Draco mesh does not decompress ({})", decoded.status().error_msg());
  const draco::Mesh& source = *decoded.value();
  const auto* attribute = source.GetAttributeByUniqueId(size_member(packing.at("attributes"), "POSITION"));
  if (attribute == nullptr) refuse("the file is damaged: a Draco mesh has no positions");
  // The accessor may ask for whole numbers to be read as fractions.
  const bool scale_down = member(positions, "normalized") == true && !attribute->normalized();
  const double unit =
      scale_down ? load_component("\1\0\0", size_member(positions, "componentType"), true) : 1;

  Mesh mesh;
  for (draco::PointIndex i(0); i < source.num_points(); ++i) {
    Vec3 point = Vec3::Zero();
    attribute->ConvertValue(attribute->mapped_index(i), 3, point.data());
    mesh.points.emplace_back(point * unit);
  }
  for (draco::FaceIndex i(0); i < source.num_faces(); ++i) {
    mesh.triangles.push_back(
        {source.face(i)[0].value(), source.face(i)[1].value(), source.face(i)[2].value()});
  }
  return mesh;
}

// Points and lines give none.
std::vector<Triangle> triangles_of(const std::vector<double>& indices, size_t mode) {
  std::vector<Triangle> triangles;
  if (mode < triangle_list || mode > triangle_fan) return triangles;
  const auto at = [&](size_t i) { return static_cast<uint32_t>(indices[i]); };
  for (size_t i = 2; i < indices.size(); i += mode == triangle_list ? 3 : 1) {
    triangles.push_back({at(mode == triangle_fan ? 0 : i - 2), at(i - 1), at(i)});
    if (mode == triangle_strip && i % 2 == 1) std::swap(triangles.back()[0], triangles.back()[1]);
  }
  return triangles;
}

class MeshReader {
 public:
  MeshReader(const Document& document, SourceFiles& files, const ReadLimits& limits)
      : source_(document.json), buffers_(document, files), limits_(limits) {}

  Mesh read(size_t index) {
    Mesh mesh;
    for (const Json& primitive : member(item(source_, "meshes", index), "primitives"))
      append(mesh, read_primitive(primitive));
    return mesh;
  }

 private:
  void spend(size_t bytes) {
    spent_ += bytes;
    check_megabytes(spent_, limits_.decompressed_mb, "the decompressed size", "decompressed_mb");
  }

  std::string_view view_bytes(const Json& index) {
    const Json& view = item(source_, "bufferViews", index);
    const Json& packing = extension(view, "EXT_meshopt_compression");
    if (packing.is_null()) return buffers_.slice(view);
    const auto [entry, is_new] = decoded_.try_emplace(index.get<size_t>());
    if (is_new) {
      spend(size_member(packing, "count") * size_member(packing, "byteStride"));
      entry->second = meshopt_decoded(packing, buffers_.slice(packing));
    }
    return entry->second;
  }

  // `count` elements of `width` components each, from an object with `bufferView` and `byteOffset`.
  std::vector<double> elements(const Json& place, size_t count, size_t width, size_t type, bool normalised) {
    const size_t size = component_size(type);
    spend(count * width * 4);
    if (!place.contains("bufferView") || count == 0) return std::vector<double>(count * width);
    const size_t stride =
        std::max(size_member(item(source_, "bufferViews", place["bufferView"]), "byteStride"), width * size);
    const std::string_view bytes =
        ByteReader{view_bytes(place["bufferView"]), size_member(place, "byteOffset")}.take(
            (count - 1) * stride + width * size);
    std::vector<double> numbers;
    numbers.reserve(count * width);
    for (size_t i = 0; i < count; ++i) {
      for (size_t j = 0; j < width; ++j)
        numbers.push_back(load_component(&bytes[i * stride + j * size], type, normalised));
    }
    return numbers;
  }

  std::vector<double> accessor_values(const Json& accessor, size_t width) {
    const size_t count = size_member(accessor, "count");
    const size_t type = size_member(accessor, "componentType");
    const bool normalised = member(accessor, "normalized") == true;
    std::vector<double> numbers = elements(accessor, count, width, type, normalised);
    const Json& sparse = member(accessor, "sparse");
    if (sparse.is_null()) return numbers;
    const size_t changes = size_member(sparse, "count");
    const auto places =
        elements(sparse.at("indices"), changes, 1, size_member(sparse.at("indices"), "componentType"), false);
    const auto values = elements(sparse.at("values"), changes, width, type, normalised);
    for (size_t i = 0; i < changes; ++i) {
      if (!(places[i] >= 0 && places[i] < static_cast<double>(count)))
        refuse("the file is damaged: a sparse index is out of range");
      std::copy_n(&values[i * width], width, &numbers[static_cast<size_t>(places[i]) * width]);
    }
    return numbers;
  }

  Mesh read_primitive(const Json& primitive) {
    const Json& position_index = member(member(primitive, "attributes"), "POSITION");
    if (position_index.is_null()) return {};
    const Json& positions = item(source_, "accessors", position_index);
    const bool indexed = primitive.contains("indices");
    const Json& corners = indexed ? item(source_, "accessors", primitive["indices"]) : positions;
    triangles_ += std::max(size_member(corners, "count"), size_member(positions, "count")) / 3;
    check_limit(triangles_, limits_.triangles, "the number of triangles", "triangles");
    if (const Json& packing = extension(primitive, "KHR_draco_mesh_compression"); !packing.is_null()) {
      return draco_decoded(view_bytes(member(packing, "bufferView")), packing, positions);
    }

    Mesh mesh;
    const std::vector<double> coordinates = accessor_values(positions, 3);
    for (size_t i = 0; i < coordinates.size(); i += 3) mesh.points.emplace_back(&coordinates[i]);
    std::vector<double> indices =
        indexed ? accessor_values(corners, 1) : std::vector<double>(mesh.points.size());
    if (!indexed) std::iota(indices.begin(), indices.end(), 0);
    const auto point_count = static_cast<double>(mesh.points.size());
    if (!std::ranges::all_of(indices, [&](double index) { return index >= 0 && index < point_count; })) {
      refuse("the file is damaged: a face names a vertex that its mesh lacks");
    }
    mesh.triangles = triangles_of(indices, size_member(primitive, "mode", triangle_list));
    return mesh;
  }

  const Json& source_;
  Buffers buffers_;
  const ReadLimits& limits_;
  std::map<size_t, std::string> decoded_;
  size_t spent_ = 0;
  size_t triangles_ = 0;
};

}  // namespace

Meshes decode_meshes(const Document& document, SourceFiles& files, const std::set<size_t>& wanted,
                     const ReadLimits& limits) {
  MeshReader reader(document, files, limits);
  Meshes meshes;
  for (const size_t index : wanted) meshes[index] = std::make_shared<Mesh>(reader.read(index));
  return meshes;
}

}  // namespace hullcheck::gltf
