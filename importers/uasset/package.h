// The summary and the tables at the start of an uncooked Unreal package.
#pragma once

#include <map>
#include <vector>

#include "importers/bytes.h"

namespace hullcheck::uasset {

constexpr uint32_t package_magic = 0x9E2A83C1;

struct Export {
  std::string type;
  std::string name;
  int32_t outer = 0;
  uint64_t offset = 0;
  uint64_t size = 0;
};

// The layout follows these versions, never the engine's, which some files leave at zero.
struct Package {
  int32_t legacy = 0;
  int32_t v4 = 0;
  int32_t v5 = 0;
  int32_t editor_version = 0;  // The custom version that lays out mesh descriptions.
  size_t header_size = 0;
  std::string name;
  int64_t bulk_start = 0;
  std::vector<std::string> names;
  std::vector<Export> exports;

  // Null for nothing, and for an import.
  const Export* referred(int32_t reference) const {
    return reference > 0 && static_cast<size_t>(reference) <= exports.size() ? &exports[reference - 1]
                                                                             : nullptr;
  }
};

// Unreal's own types. Every count is checked against the bytes that are left.
struct Reader : ByteReader {
  const Package* package = nullptr;

  size_t count(size_t least_bytes_each);
  void skip_if(bool condition, size_t size) { take(condition ? size : 0); }
  std::string string();
  std::string name();
  double real() { return package->v5 >= 1004 ? read<double>() : read<float>(); }
  Reader part(size_t size) { return {{take(size)}, package}; }
};

// How much of the file read_package needs, from its first few kilobytes.
size_t header_size_of(std::string_view start);
Package read_package(std::string_view header);

Reader reader_of(const Package& package, const Export& object, std::string_view file);

}  // namespace hullcheck::uasset
