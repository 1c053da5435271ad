// Reading and writing numbers in binary files, with every read checked against the end.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "base/errors.h"

namespace hullcheck {

template <class Number>
Number load_number(const char* bytes, std::endian order = std::endian::little) {
  std::array<char, sizeof(Number)> copy{};
  std::memcpy(copy.data(), bytes, copy.size());
  if (order != std::endian::native) std::reverse(copy.begin(), copy.end());
  return std::bit_cast<Number>(copy);
}

template <class Number>
void append_number(std::string& bytes, Number number, std::endian order = std::endian::little) {
  auto copy = std::bit_cast<std::array<char, sizeof(Number)>>(number);
  if (order != std::endian::native) std::reverse(copy.begin(), copy.end());
  bytes.append(copy.data(), copy.size());
}

inline void pad_to_multiple(std::string& bytes, size_t multiple, char filler = '\0') {
  bytes.append((multiple - bytes.size() % multiple) % multiple, filler);
}

struct ByteReader {
  std::string_view bytes;
  size_t position = 0;
  std::endian order = std::endian::little;

  size_t left() const { return position < bytes.size() ? bytes.size() - position : 0; }

  std::string_view take(size_t count) {
    if (count > left()) refuse("the file is truncated or damaged: data runs past its end");
    position += count;
    return count == 0 ? std::string_view() : bytes.substr(position - count, count);
  }

  template <class Number>
  Number read() {
    return load_number<Number>(take(sizeof(Number)).data(), order);
  }
};

}  // namespace hullcheck
