#include "importers/uasset/payload.h"

#include "importers/uasset/oodle.h"

namespace hullcheck::uasset {
namespace {

constexpr size_t payload_id_size = 20;

[[noreturn]] void payload_is_elsewhere() {
  throw MeshOutOfReach(
      "the package is virtualised, so its mesh data is stored elsewhere (rehydrate it in the editor)");
}

std::string_view bytes_from(std::string_view bytes, uint64_t offset) {
  if (offset >= bytes.size()) refuse("the file is truncated or damaged: its mesh data lies past its end");
  return bytes.substr(offset);
}

// The trailer is the last part of the file. It ends with its length and the package's magic number.
Reader open_trailer(std::string_view file) {
  constexpr uint64_t trailer_magic = 0xD1C43B2E80A5F697;
  constexpr size_t closing_size = sizeof(uint64_t) + sizeof package_magic;
  const auto length = ByteReader{file, file.size() - closing_size}.read<uint64_t>();
  Reader trailer{{length <= file.size() ? file.substr(file.size() - length) : ""}};
  if (trailer.left() < sizeof trailer_magic || trailer.read<uint64_t>() != trailer_magic)
    refuse("the file is damaged: the table of its mesh data is missing");
  return trailer;
}

std::string_view find_in_trailer(std::string_view id, std::string_view file) {
  enum Version : int32_t { access_modes = 1, payload_flags = 2, newest = 2 };
  constexpr uint8_t in_this_file = 0;
  Reader trailer = open_trailer(file);
  const auto version = trailer.read<int32_t>();
  if (version < access_modes || version > newest)
    throw MeshOutOfReach(fmt::format("its payload table has version {}, which is not supported", version));
  const size_t header_size = trailer.read<uint32_t>();
  trailer.skip("size of all payloads", sizeof(uint64_t));
  for (size_t left = trailer.count(payload_id_size); left > 0; --left) {
    const bool is_wanted = trailer.take(payload_id_size) == id;
    const auto offset = trailer.read<uint64_t>();
    trailer.skip("stored and raw sizes", 2 * sizeof(uint64_t));
    trailer.skip("flags", int_size, version >= payload_flags);
    const auto access = trailer.read<uint8_t>();
    if (!is_wanted) continue;
    if (access != in_this_file) payload_is_elsewhere();
    return bytes_from(bytes_from(trailer.bytes, header_size), offset);
  }
  refuse("the file is damaged: its mesh data is not in its table");
}

}  // namespace

std::string_view find_payload(Reader record, std::string_view file) {
  enum Flag : uint32_t { virtualised = 1, in_side_file = 2, in_trailer = 0x200 };
  const auto flags = record.read<uint32_t>();
  record.skip("id of the bulk data", guid_size);
  const std::string_view id = record.take(payload_id_size);
  if (const auto raw_size = record.read<uint64_t>(); raw_size == 0) return {};
  if ((flags & in_trailer) != 0) return find_in_trailer(id, file);
  if ((flags & (virtualised | in_side_file)) != 0) payload_is_elsewhere();
  return bytes_from(file, record.read<uint64_t>());
}

}  // namespace hullcheck::uasset
