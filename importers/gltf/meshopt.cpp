// Version 1 of the vertex encoding is decoded here, because Debian's meshoptimizer is too old for it. The
// library decodes everything else.
#include "importers/gltf/meshopt.h"

#include <meshoptimizer.h>

#include "base/bytes.h"
#include "importers/gltf/document.h"

namespace hullcheck::gltf {
namespace {

constexpr char vertices_version_1 = '\xA1';
constexpr size_t group_size = 16;  // Bytes are packed in groups, and each group has a bit width.
constexpr size_t word_size = 4;    // A vertex is split into words, and each word has a prediction mode.

using BytePlane = std::array<uint8_t, 256>;  // One byte of each vertex in a block.

[[noreturn]] void refuse_packing() { refuse("the file is damaged: a meshopt buffer does not decompress"); }

// Two-bit fields are packed from the lowest bits of each byte.
unsigned two_bit_field(std::string_view bytes, size_t index) {
  return static_cast<uint8_t>(bytes[index / 4]) >> (index % 4 * 2) & 3U;
}

// A value with every bit set is an escape: the real value is a whole byte that follows the group.
void unpack_group(ByteReader& reader, unsigned width, std::span<uint8_t> values) {
  const std::string_view packed = reader.take(group_size * width / 8);
  const unsigned full = (1U << width) - 1;
  for (size_t i = 0; i < group_size && width > 0; ++i) {
    const size_t bit = i * width % 8;
    const unsigned value =
        static_cast<uint8_t>(packed[i * width / 8]) >> (width == 1 ? bit : 8 - width - bit) & full;
    values[i] = value == full && width < 8 ? reader.read<uint8_t>() : value;
  }
}

BytePlane unpack_plane(ByteReader& reader, unsigned control, size_t count) {
  constexpr unsigned all_zero = 2;
  constexpr unsigned as_it_is = 3;
  // Controls 0 and 1 each choose among four of these widths.
  constexpr std::array widths{0U, 1U, 2U, 4U, 8U};
  BytePlane plane{};
  if (control == as_it_is) std::ranges::copy(reader.take(count), plane.begin());
  if (control == as_it_is || control == all_zero) return plane;
  const size_t groups = (count + group_size - 1) / group_size;
  const std::string_view choices = reader.take((groups + 3) / 4);
  for (size_t i = 0; i < groups; ++i)
    unpack_group(reader, widths.at(control + two_bit_field(choices, i)),
                 std::span(plane).subspan(i * group_size));
  return plane;
}

// The channel selects how a word differs from the previous one: by 8-bit deltas, by 16-bit deltas, or by XOR.
uint32_t next_word(uint32_t previous, uint32_t change, uint8_t channel) {
  const unsigned kind = channel & 3U;
  if (kind == 3) refuse_packing();
  if (kind == 2) return previous ^ std::rotr(change, channel >> 4U);
  const unsigned width = 8U << kind;
  const uint32_t mask = (1U << width) - 1;
  uint32_t word = 0;
  for (unsigned shift = 0; shift < 32; shift += width) {
    const uint32_t zigzag = change >> shift & mask;
    const uint32_t step = zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2);
    word |= (((previous >> shift) + step) & mask) << shift;
  }
  return word;
}

std::string decoded_version_1(std::string_view packed, size_t count, size_t stride) {
  constexpr size_t least_tail = 24;
  constexpr size_t block_bytes = 8192;
  const size_t words = stride / word_size;
  const size_t tail = std::max(stride + words, least_tail);
  if (packed.size() <= tail) refuse_packing();
  // The tail ends with the baseline that predicts the first vertex, followed by each word's channel.
  ByteReader ending{packed, packed.size() - stride - words};
  std::vector<uint32_t> vertex(words);
  for (uint32_t& word : vertex) word = ending.read<uint32_t>();
  const std::string_view channels = ending.take(words);

  ByteReader reader{packed.substr(0, packed.size() - tail), 1};
  const size_t block_size = std::min(block_bytes / stride / group_size * group_size, BytePlane().size());
  std::vector<BytePlane> planes(stride);
  std::string bytes;
  for (size_t first = 0; first < count; first += block_size) {
    const size_t in_block = std::min(block_size, count - first);
    const std::string_view controls = reader.take(words);
    for (size_t i = 0; i < stride; ++i)
      planes[i] = unpack_plane(reader, two_bit_field(controls, i), in_block);
    for (size_t i = 0; i < in_block; ++i) {
      for (size_t word = 0; word < words; ++word) {
        uint32_t change = 0;
        for (size_t byte = 0; byte < word_size; ++byte)
          change |= uint32_t{planes[word * word_size + byte][i]} << (8 * byte);
        vertex[word] = next_word(vertex[word], change, channels[word]);
        append_number(bytes, vertex[word]);
      }
    }
  }
  if (reader.left() > 0) refuse_packing();
  return bytes;
}

std::string decoded_by_library(const Json& mode, std::string_view packed, size_t count, size_t stride) {
  int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = meshopt_decodeIndexBuffer;
  if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string bytes(count * stride, '\0');
  const auto* source = reinterpret_cast<const unsigned char*>(packed.data());
  if (decode(bytes.data(), count, stride, source, packed.size()) != 0) refuse_packing();
  return bytes;
}

}  // namespace

const Json& meshopt_packing(const Json& view) {
  const Json& packing = extension(view, "KHR_meshopt_compression");
  return packing.is_null() ? extension(view, "EXT_meshopt_compression") : packing;
}

std::string meshopt_decoded(const Json& packing, std::string_view packed) {
  const size_t count = size_member(packing, "count");
  const size_t stride = size_member(packing, "byteStride");
  const Json& mode = member(packing, "mode");
  const bool valid = mode == "ATTRIBUTES"
                         ? stride > 0 && stride <= 256 && stride % 4 == 0
                         : (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
  if (!valid) refuse("the file is damaged: a meshopt buffer has an impossible layout");
  std::string bytes = mode == "ATTRIBUTES" && packed.starts_with(vertices_version_1)
                          ? decoded_version_1(packed, count, stride)
                          : decoded_by_library(mode, packed, count, stride);
  // The other filters are for normals, rotations and colours.
  if (member(packing, "filter") == "EXPONENTIAL" && stride % 4 == 0)
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

}  // namespace hullcheck::gltf
