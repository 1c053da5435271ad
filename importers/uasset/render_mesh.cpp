#include "importers/uasset/render_mesh.h"

#include <zlib.h>

#include "importers/uasset/compressed_buffer.h"
#include "importers/uasset/mesh_layouts.h"
#include "importers/uasset/oodle_places.h"
#include "importers/uasset/payload.h"
#include "importers/uasset/properties.h"

namespace hullcheck::uasset {
namespace {

std::string inflated_chunks(Reader reader, const ReadLimits& limits) {
  constexpr size_t chunk_entry_size = 2 * sizeof(uint64_t);  // A chunk's stored and raw sizes.
  if (reader.read<uint32_t>() != package_magic) refuse("the file is damaged: its mesh data has no header");
  reader.skip("upper half of the mark", int_size);
  const auto chunk_size = reader.read<uint64_t>();
  reader.skip("stored size", sizeof(uint64_t));
  const auto total = reader.read<uint64_t>();
  check_megabytes(total, limits.decompressed_mb, "the decompressed size", "decompressed_mb");
  if (chunk_size == 0) refuse("the file is damaged: its mesh data has empty chunks");
  Reader sizes = reader.part(chunk_entry_size * (total / chunk_size + (total % chunk_size != 0 ? 1 : 0)));
  std::string bytes;
  while (sizes.left() > 0) {
    const std::string_view stored = reader.take(sizes.read<uint64_t>());
    const auto raw = sizes.read<uint64_t>();
    constexpr size_t best_ratio = 1032;  // The highest ratio that deflate can reach.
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
  reader.skip("raw size", (flags & wide) != 0 ? sizeof(uint64_t) : int_size);
  const uint64_t size = (flags & wide) != 0 ? reader.read<uint64_t>() : reader.read<uint32_t>();
  const uint64_t offset =
      reader.read<uint64_t>() + ((flags & absolute) != 0 ? 0 : reader.package->bulk_start);
  const Reader stored =
      (flags & at_end) != 0 ? Reader{{file, offset}, reader.package}.part(size) : reader.part(size);
  return (flags & zlib) != 0 && size > 0 ? inflated_chunks(stored, limits) : std::string(stored.bytes);
}

Mesh checked_mesh(Mesh mesh, const ReadLimits& limits) {
  check_limit(mesh.triangles.size(), limits.triangles, "the number of triangles", "triangles");
  if (std::ranges::any_of(mesh.triangles, [&](const Triangle& triangle) {
        return std::ranges::max(triangle) >= mesh.points.size();
      })) {
    refuse("the file is damaged: a face names a vertex that its mesh lacks");
  }
  return mesh;
}

}  // namespace

Mesh read_render_mesh_4(Reader reader, std::string_view file, const ReadLimits& limits) {
  const int32_t version = reader.package->version_of(custom::editor);
  const bool is_description = version >= editor::mesh_descriptions;
  reader.skip("navigation collision", int_size);
  reader.string();  // The name of a high-resolution source.
  reader.skip("its checksum", int_size);
  reader.skip("lighting id", guid_size);
  reader.skip("sockets", int_size * reader.count(int_size));
  if (is_description && reader.read<int32_t>() == 0) return {};  // This LOD has no mesh.
  const std::string bytes = bulk_data(reader, file, limits);
  if (bytes.empty()) return {};
  return checked_mesh(is_description ? read_description_4(bytes, version) : read_raw_mesh(bytes), limits);
}

Mesh read_render_mesh_5(Reader reader, std::string_view file, const Path& path,
                        const ImportSettings& settings) {
  read_object(reader);
  const std::string_view buffer = find_payload(reader, file);
  if (buffer.empty()) return {};
  const auto oodle = [&] { return load_oodle(oodle_libraries(settings.oodle_library, path)); };
  return checked_mesh(read_description_5(unpack_buffer(buffer, settings.limits, oodle)), settings.limits);
}

}  // namespace hullcheck::uasset
