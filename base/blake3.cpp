// Debian 12 has no BLAKE3 library. This follows the specification, for input that is all in memory.
#include "base/blake3.h"

#include <utility>

#include "base/bytes.h"

namespace hullcheck {
namespace blake3 {
namespace {

constexpr size_t block_size = 64;    // In bytes: the input of one compression.
constexpr size_t chunk_size = 1024;  // In bytes: a leaf of the tree.
constexpr size_t round_count = 7;

using Chain = std::array<uint32_t, 8>;
using Words = std::array<uint32_t, 16>;
enum Flag : uint32_t { chunk_start = 1, chunk_end = 2, parent = 4, root = 8 };

constexpr Chain initial{0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A,
                        0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19};

// The order in which each round takes the words of a block.
constexpr auto schedule = [] {
  constexpr Words shuffle{2, 6, 3, 10, 7, 0, 4, 13, 1, 11, 12, 5, 9, 14, 15, 8};
  std::array<Words, round_count> orders{};
  for (size_t round = 0; round < round_count; ++round) {
    for (uint32_t i = 0; i < shuffle.size(); ++i)
      orders[round][i] = round == 0 ? i : orders[round - 1][shuffle[i]];
  }
  return orders;
}();

inline void mix(uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d, uint32_t first, uint32_t second) {
  a += b + first;
  d = std::rotr(d ^ a, 16);
  c += d;
  b = std::rotr(b ^ c, 12);
  a += b + second;
  d = std::rotr(d ^ a, 8);
  c += d;
  b = std::rotr(b ^ c, 7);
}

Chain compress(const Chain& chain, const Words& block, uint64_t chunk, uint32_t size, uint32_t flags) {
  // The state is a 4 x 4 matrix.
  auto [a0, a1, a2, a3, b0, b1, b2, b3] = chain;
  auto [c0, c1, c2, c3] = std::array{initial[0], initial[1], initial[2], initial[3]};
  auto [d0, d1, d2, d3] = std::array{uint32_t(chunk), uint32_t(chunk >> 32), size, flags};
  for (const Words& order : schedule) {
    mix(a0, b0, c0, d0, block[order[0]], block[order[1]]);  // Its columns.
    mix(a1, b1, c1, d1, block[order[2]], block[order[3]]);
    mix(a2, b2, c2, d2, block[order[4]], block[order[5]]);
    mix(a3, b3, c3, d3, block[order[6]], block[order[7]]);
    mix(a0, b1, c2, d3, block[order[8]], block[order[9]]);  // Its diagonals.
    mix(a1, b2, c3, d0, block[order[10]], block[order[11]]);
    mix(a2, b3, c0, d1, block[order[12]], block[order[13]]);
    mix(a3, b0, c1, d2, block[order[14]], block[order[15]]);
  }
  return {a0 ^ c0, a1 ^ c1, a2 ^ c2, a3 ^ c3, b0 ^ d0, b1 ^ d1, b2 ^ d2, b3 ^ d3};
}

Words words_of(std::string_view block) {
  std::array<char, block_size> padded{};
  block.copy(padded.data(), padded.size());
  Words words;  // Filled below.
  for (size_t i = 0; i < words.size(); ++i) words[i] = load_number<uint32_t>(&padded[i * sizeof(uint32_t)]);
  return words;
}

Chain hash_chunk(std::string_view bytes, uint64_t chunk, uint32_t closing_flags) {
  Chain chain = initial;
  uint32_t flags = chunk_start;
  for (; bytes.size() > block_size; bytes.remove_prefix(block_size))
    chain = compress(chain, words_of(bytes), chunk, block_size, std::exchange(flags, 0));
  return compress(chain, words_of(bytes), chunk, bytes.size(), flags | chunk_end | closing_flags);
}

Chain hash_tree(std::string_view bytes, uint64_t first_chunk, uint32_t closing_flags) {
  if (bytes.size() <= chunk_size) return hash_chunk(bytes, first_chunk, closing_flags);
  const size_t left_size = std::bit_floor(bytes.size() - 1);  // The left branch is always full.
  const Chain left = hash_tree(bytes.substr(0, left_size), first_chunk, 0);
  const Chain right = hash_tree(bytes.substr(left_size), first_chunk + left_size / chunk_size, 0);
  return compress(initial, std::bit_cast<Words>(std::array{left, right}), 0, block_size,
                  parent | closing_flags);
}

}  // namespace
}  // namespace blake3

std::array<uint8_t, 32> blake3_of(std::string_view bytes) {
  const blake3::Chain words = blake3::hash_tree(bytes, 0, blake3::root);
  std::array<uint8_t, 32> hash{};
  for (size_t i = 0; i < hash.size(); ++i) hash[i] = words[i / 4] >> (8 * (i % 4));  // Lowest byte first.
  return hash;
}

}  // namespace hullcheck
