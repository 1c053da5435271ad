#include "importers/uasset/render_mesh.h"

#include <zlib.h>

#include "importers/text.h"

namespace hullcheck::uasset {
namespace {

std::string inflated_chunks(Reader reader, const ReadLimits& limits) {
  if (reader.read<uint32_t>() != package_magic) refuse("the file is damaged: its mesh data has no header");
  reader.take(4);
  const auto chunk_size = reader.read<uint64_t>();
  reader.take(8);
  const auto total = reader.read<uint64_t>();
  check_megabytes(total, limits.decompressed_mb, "the decompressed size", "decompressed_mb");
  if (chunk_size == 0) refuse("the file is damaged: its mesh data has empty chunks");
  Reader sizes = reader.part(16 * (total / chunk_size + (total % chunk_size != 0 ? 1 : 0)));
  std::string bytes;
  while (sizes.left() > 0) {
    const std::string_view stored = reader.take(sizes.read<uint64_t>());
    const auto raw = sizes.read<uint64_t>();
    constexpr size_t best_ratio = 1032;  // Of deflate.
    if (raw > total - bytes.size() || raw / best_ratio > stored.size())
      refuse("the file is damaged: its mesh data has the wrong length");
    bytes.resize(bytes.size() + raw);
    uLongf length = raw;
    if (uncompress(reinterpret_cast<Bytef*>(bytes.data() + bytes.size() - raw), &length,
                   reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK) {
      refuse("the file is damaged: its mesh data does not decompress");
    }
  }
  return bytes;
}

std::string bulk_data(Reader& reader, std::string_view file, const ReadLimits& limits) {
  enum Flag : uint32_t { at_end = 1, zlib = 2, wide = 0x2000, absolute = 0x10000 };
  const auto flags = reader.read<uint32_t>();
  reader.take((flags & wide) != 0 ? 8 : 4);
  const uint64_t size = (flags & wide) != 0 ? reader.read<uint64_t>() : reader.read<uint32_t>();
  const uint64_t offset =
      reader.read<uint64_t>() + ((flags & absolute) != 0 ? 0 : reader.package->bulk_start);
  const Reader stored =
      (flags & at_end) != 0 ? Reader{{file, offset}, reader.package}.part(size) : reader.part(size);
  return (flags & zlib) != 0 && size > 0 ? inflated_chunks(stored, limits) : std::string(stored.bytes);
}

std::vector<Vec3> read_positions(Reader& reader) {
  std::vector<Vec3> points(reader.count(12));
  for (Vec3& point : points) {
    for (double& coordinate : point) coordinate = reader.read<float>();
  }
  return points;
}

Triangle read_triangle(Reader& reader) {
  return {reader.read<uint32_t>(), reader.read<uint32_t>(), reader.read<uint32_t>()};
}

Mesh read_raw_mesh(Reader reader) {
  reader.take(8);
  for (int list = 0; list < 2; ++list) reader.take(4 * reader.count(4));
  Mesh mesh{read_positions(reader)};
  for (size_t left = reader.count(4) / 3; left > 0; --left) mesh.triangles.push_back(read_triangle(reader));
  return mesh;
}

// A sparse array: a bit for each slot, then a record for each bit that is set.
template <class Read>
void for_each_slot(Reader& reader, Read read) {
  const size_t slots = reader.read<uint32_t>();
  const std::string_view bits = reader.take((slots + 31) / 32 * 4);
  for (uint32_t slot = 0; slot < slots; ++slot) {
    if ((bits[slot / 8] >> (slot % 8) & 1) != 0) read(slot);
  }
}

// Returns the positions, if the set has them.
std::vector<Vec3> read_attribute_set(Reader& reader) {
  constexpr std::array<size_t, 6> default_sizes{16, 12, 8, 4, 4, 4};  // The seventh type is a string.
  std::vector<Vec3> positions;
  reader.take(4);
  for (size_t attributes = reader.count(16); attributes > 0; --attributes) {
    const bool is_position = without_trailing(reader.string(), " ") == "Position";
    const size_t type = reader.read<uint32_t>();
    reader.take(4);
    for (size_t channels = reader.count(4); channels > 0; --channels) {
      if (type >= default_sizes.size()) {
        for (size_t left = reader.count(4); left > 0; --left) reader.string();
      } else if (const size_t size = reader.read<uint32_t>(); is_position && size == 12) {
        positions = read_positions(reader);
      } else {
        reader.take(size * reader.count(size));
      }
    }
    type < default_sizes.size() ? void(reader.take(default_sizes.at(type))) : void(reader.string());
    reader.take(4);
  }
  return positions;
}

Mesh read_description(Reader reader) {
  const int32_t version = reader.package->editor_version;
  std::vector<uint32_t> vertex_of_corner;
  Mesh mesh;  // Its triangles hold corners until the end.
  for_each_slot(reader, [](uint32_t) {});
  for_each_slot(reader, [&](uint32_t corner) {
    vertex_of_corner.resize(corner, UINT32_MAX);
    vertex_of_corner.push_back(reader.read<uint32_t>());
  });
  for_each_slot(reader, [&](uint32_t) { reader.take(8); });
  for_each_slot(reader, [&](uint32_t) {
    std::vector<uint32_t> corners(reader.count(4));
    for (uint32_t& corner : corners) corner = reader.read<uint32_t>();
    for (size_t i = 2; i < corners.size() && version < 35; ++i)
      mesh.triangles.push_back({corners[0], corners[i - 1], corners[i]});
    reader.take(version < 30 ? 8 : 4);
  });
  for_each_slot(reader, [](uint32_t) {});
  mesh.points = read_attribute_set(reader);
  if (version >= 35) {
    for (int set = 1; set < 5; ++set) read_attribute_set(reader);
    for_each_slot(reader, [&](uint32_t) {
      mesh.triangles.push_back(read_triangle(reader));
      reader.take(4);
    });
  }
  for (Triangle& triangle : mesh.triangles) {
    for (uint32_t& corner : triangle)
      corner = corner < vertex_of_corner.size() ? vertex_of_corner[corner] : UINT32_MAX;
  }
  return mesh;
}

}  // namespace

Mesh read_render_mesh(Reader reader, std::string_view file, const ReadLimits& limits) {
  const bool is_description = reader.package->editor_version >= 28;
  reader.take(4);
  reader.string();
  reader.take(20);
  reader.take(4 * reader.count(4));
  if (is_description && reader.read<int32_t>() == 0) return {};
  const std::string bytes = bulk_data(reader, file, limits);
  if (bytes.empty()) return {};
  Mesh mesh = (is_description ? read_description : read_raw_mesh)(Reader{{bytes}, reader.package});
  check_limit(mesh.triangles.size(), limits.triangles, "the number of triangles", "triangles");
  if (std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
        return std::ranges::max(triangle) >= mesh.points.size();
      })) {
    refuse("the file is damaged: a face names a vertex that its mesh lacks");
  }
  return mesh;
}

}  // namespace hullcheck::uasset
