#include "importers/uasset/compressed_buffer.h"

#include <zlib.h>

#include "base/blake3.h"
#include "base/bytes.h"

namespace hullcheck::uasset {
namespace {

constexpr uint32_t buffer_magic = 0xB7756362;
constexpr uint8_t largest_block_exponent = 26;  // 64 MB. Unreal's blocks have 256 kB.

enum class Compression : uint8_t { none = 0, oodle = 3, lz4 = 4 };

struct BufferHeader {
  Compression method = Compression::none;
  uint8_t block_exponent = 0;
  uint64_t raw_size = 0;
  std::array<uint8_t, 32> raw_hash{};
  ByteReader stored_sizes;  // One for each block.
};

BufferHeader read_buffer_header(ByteReader& reader) {
  if (reader.read<uint32_t>() != buffer_magic) refuse("the file is damaged: its mesh data has no header");
  const auto stated_crc = reader.read<uint32_t>();
  const size_t checked_from = reader.position;
  BufferHeader header{.method = reader.read<Compression>()};
  reader.take(2);  // The compressor and its level. Each block names its own compressor.
  header.block_exponent = reader.read<uint8_t>();
  const size_t block_count = reader.read<uint32_t>();
  header.raw_size = reader.read<uint64_t>();
  reader.take(sizeof(uint64_t));  // The stored size, which the blocks' sizes repeat.
  for (uint8_t& byte : header.raw_hash) byte = reader.read<uint8_t>();
  if (header.method != Compression::none)
    header.stored_sizes = {.bytes = reader.take(block_count * sizeof(uint32_t)), .order = reader.order};
  const auto* checked = reinterpret_cast<const Bytef*>(reader.bytes.data() + checked_from);
  if (crc32_z(0, checked, reader.position - checked_from) != stated_crc)
    refuse("the file is damaged: the header of its mesh data fails its checksum");
  return header;
}

// The result grows block by block, so a false size in the header costs no memory.
std::string decode_blocks(BufferHeader header, ByteReader& reader,
                          const std::function<BlockDecoder()>& oodle) {
  if (header.block_exponent > largest_block_exponent)
    refuse("the file is damaged: the blocks of its mesh data are too large");
  const size_t block_size = size_t{1} << header.block_exponent;
  if (header.stored_sizes.left() / sizeof(uint32_t) != (header.raw_size + block_size - 1) / block_size)
    refuse("the file is damaged: its mesh data has the wrong number of blocks");
  BlockDecoder decode;
  std::string raw;
  while (raw.size() < header.raw_size) {
    const size_t raw_size = std::min<size_t>(block_size, header.raw_size - raw.size());
    const std::string_view block = reader.take(header.stored_sizes.read<uint32_t>());
    if (block.size() >= raw_size) {  // The block is stored raw, because compression gained nothing.
      raw += block.substr(0, raw_size);
      continue;
    }
    if (!decode) decode = oodle();
    decode(block, raw_size, raw);
  }
  return raw;
}

}  // namespace

std::string unpack_buffer(std::string_view bytes, const ReadLimits& limits,
                          const std::function<BlockDecoder()>& oodle) {
  ByteReader reader{.bytes = bytes, .order = std::endian::big};
  const BufferHeader header = read_buffer_header(reader);
  if (header.method != Compression::none && header.method != Compression::oodle) {
    throw MeshOutOfReach(fmt::format("it is compressed with {}, which is not supported",
                                     header.method == Compression::lz4 ? "LZ4" : "an unknown method"));
  }
  check_megabytes(header.raw_size, limits.decompressed_mb, "the decompressed size", "decompressed_mb");
  std::string raw = header.method == Compression::none ? std::string(reader.take(header.raw_size))
                                                       : decode_blocks(header, reader, oodle);
  if (blake3_of(raw) != header.raw_hash)
    refuse("the file is damaged: its mesh data does not match the hash that was saved with it");
  return raw;
}

}  // namespace hullcheck::uasset
