#include "importers/gltf/accessors.h"

#include "base/bytes.h"
#include "importers/gltf/meshopt.h"

namespace hullcheck::gltf {
namespace {

enum ComponentType { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };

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

}  // namespace

double normalised_unit(size_t component_type) { return load_component("\1\0\0", component_type, true); }

size_t Accessors::stride_of(const Json& place, size_t element_size) const {
  return std::max(size_member(item(json_, "bufferViews", place["bufferView"]), "byteStride"), element_size);
}

void Accessors::spend(size_t bytes) {
  spent_ += bytes;
  check_megabytes(spent_, limits_.decompressed_mb, "the decompressed size", "decompressed_mb");
}

std::string_view Accessors::view_bytes(const Json& index) {
  const Json& view = item(json_, "bufferViews", index);
  const Json& packing = meshopt_packing(view);
  if (packing.is_null()) return buffers_.slice(view);
  const auto [entry, is_new] = decoded_.try_emplace(index.get<size_t>());
  if (is_new) {
    spend(size_member(packing, "count") * size_member(packing, "byteStride"));
    entry->second = meshopt_decoded(packing, buffers_.slice(packing));
  }
  return entry->second;
}

// Reads `count` elements of `width` components each. `place` has `bufferView` and `byteOffset`.
Numbers Accessors::elements(const Json& place, size_t count, size_t width, size_t type, bool normalised) {
  const size_t size = component_size(type);
  spend(count * width * 4);
  if (!place.contains("bufferView") || count == 0) return Numbers(count * width);
  const size_t stride = stride_of(place, width * size);
  const std::string_view bytes =
      ByteReader{view_bytes(place["bufferView"]), size_member(place, "byteOffset")}.take(
          (count - 1) * stride + width * size);
  Numbers numbers;
  numbers.reserve(count * width);
  for (size_t i = 0; i < count; ++i) {
    for (size_t j = 0; j < width; ++j)
      numbers.push_back(load_component(&bytes[i * stride + j * size], type, normalised));
  }
  return numbers;
}

Numbers Accessors::values(const Json& accessor, size_t width) {
  const size_t count = size_member(accessor, "count");
  const size_t type = size_member(accessor, "componentType");
  const bool normalised = member(accessor, "normalized") == true;
  Numbers numbers = elements(accessor, count, width, type, normalised);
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

bool Accessors::ends_in_zeroed_tail(const Json& accessor, size_t width, size_t count) {
  const size_t total = size_member(accessor, "count");
  if (total < count || !accessor.contains("bufferView") || accessor.contains("sparse")) return false;
  const Json& view = item(json_, "bufferViews", accessor["bufferView"]);
  if (!meshopt_packing(view).is_null()) return false;  // A zeroed meshopt view fails to decompress anyway.
  const size_t stride = stride_of(accessor, width * component_size(size_member(accessor, "componentType")));
  const size_t start =
      size_member(view, "byteOffset") + size_member(accessor, "byteOffset") + (total - count) * stride;
  return buffers_.whole(member(view, "buffer")).find_first_not_of('\0', start) == std::string_view::npos;
}

}  // namespace hullcheck::gltf
