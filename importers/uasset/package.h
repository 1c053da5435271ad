// The summary and the tables at the start of an uncooked Unreal package.
#pragma once

#include <map>
#include <vector>

#include "base/bytes.h"
#include "importers/uasset/versions.h"

namespace hullcheck::uasset {

constexpr uint32_t package_magic = 0x9E2A83C1;

// In bytes.
constexpr size_t int_size = 4;  // A stored boolean has the same size.
constexpr size_t name_size = 8;
constexpr size_t guid_size = 16;

// Where a number or an id lies in the file.
struct Field {
  size_t at = 0;
  size_t size = 0;  // 0 where the package lacks it.
};

// The summary fields to update when a package grows, and the sections that hold further offsets.
struct Places {
  std::vector<Field> offsets;  // Each counts from the start of the file.
  std::vector<Field> name_counts;
  Field id;  // The package's id, or the saved hash that took its place.
  size_t names_end = 0;
  bool summary_meets_names = false;  // False if unknown fields lie between the summary and the name table.
  // Offsets, which are 0 or -1 for a section that is not there.
  int64_t thumbnails = 0;
  int64_t registry = 0;
  int64_t trailer = 0;
  int64_t data_resources = 0;
};

// An object reference is 0 for null, index + 1 for an export, and -(index + 1) for an import.
struct Import {
  std::string type;
  std::string name;
  int32_t outer = 0;
};

struct Export {
  std::string type;  // The name of its class.
  std::string name;
  int32_t class_reference = 0;
  int32_t parent_class = 0;  // Set if the export is itself a class.
  int32_t outer = 0;
  bool is_default_object = false;  // It holds the defaults of its class.
  uint64_t offset = 0;
  uint64_t size = 0;
  Field offset_field;
  Field size_field;
  Field properties_end_field;
};

// The layout is decided by these version numbers, never by the engine version, which some files leave at
// zero.
struct Package {
  int32_t legacy = 0;
  int32_t v4 = 0;
  int32_t v5 = 0;
  std::map<Guid, int32_t> custom_versions;
  size_t header_size = 0;
  std::string name;
  int64_t bulk_start = 0;
  std::vector<std::string> names;
  std::vector<std::string> soft_paths;  // The package name of each soft object path.
  std::vector<Import> imports;
  std::vector<Export> exports;
  Places places;

  int32_t version_of(const Guid& part) const;  // -1 if the package lacks that custom version.

  // Returns null for a null reference or an import.
  const Export* referred(int32_t reference) const {
    return reference > 0 && static_cast<size_t>(reference) <= exports.size() ? &exports[reference - 1]
                                                                             : nullptr;
  }
  const Import* imported(int32_t reference) const {
    return reference < 0 && ~reference < std::ssize(imports) ? &imports[~reference] : nullptr;
  }
  // The first top-level export of this class, or null.
  const Export* main_export(std::string_view type) const;
};

// Reads Unreal's serialised types. Every count is checked against the bytes that are left.
struct Reader : ByteReader {
  const Package* package = nullptr;

  size_t count(size_t least_bytes_each);
  // The first argument only documents what is skipped.
  void skip(std::string_view /*field*/, size_t size, bool is_present = true) { take(is_present ? size : 0); }
  Field field(size_t size, bool is_present = true);  // Skips a field, and returns where it was.
  std::string string();
  std::string name();
  double real() { return package->v5 >= v5::doubles ? read<double>() : read<float>(); }
  Reader part(size_t size) { return {{take(size)}, package}; }
};

// Returns how many bytes read_package() needs, given the first few kilobytes of the file.
size_t header_size_of(std::string_view start);
Package read_package(std::string_view header);

Reader reader_of(const Package& package, const Export& object, std::string_view file);

}  // namespace hullcheck::uasset
