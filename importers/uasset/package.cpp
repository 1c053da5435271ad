#include "importers/uasset/package.h"

#include "base/text.h"

namespace hullcheck::uasset {
namespace {

// Every offset in the summary is read through this function, which records its position so that the rewriter
// can update it.
template <class Number>
Number read_offset(Reader& reader, Package& package) {
  package.places.offsets.push_back({reader.position, sizeof(Number)});
  return reader.read<Number>();
}

void skip_offset(std::string_view /*of*/, Reader& reader, Package& package, bool is_present = true) {
  if (is_present) read_offset<int32_t>(reader, package);
}

void skip_table(std::string_view of, Reader& reader, Package& package, bool is_present) {
  reader.skip("count", int_size, is_present);
  skip_offset(of, reader, package, is_present);
}

void read_versions(Reader& reader, Package& package) {
  constexpr size_t hash_size = 20;
  constexpr uint32_t cooked_flags = 0x80002000;
  if (reader.read<uint32_t>() != package_magic) refuse("it is not an Unreal package");
  package.legacy = reader.read<int32_t>();
  reader.skip("Unreal 3 version", int_size, package.legacy != legacy::without_unreal_3_version);
  package.v4 = reader.read<int32_t>();
  if (package.legacy <= legacy::unreal_5_version) package.v5 = reader.read<int32_t>();
  if (package.legacy < legacy::newest || package.v5 > v5::newest)
    refuse("it is from an Unreal newer than 5.7, which this hullcheck cannot read");
  if (package.v4 == 0) refuse("it is a cooked package; audit the project's Content folder instead");
  if (package.v4 < v4::oldest || package.legacy > legacy::oldest)
    refuse("it is from an Unreal too old to read; save it again in 4.5 or later");
  reader.skip("licensee version", int_size);
  if (package.v5 >= v5::saved_hash) {
    package.places.id = reader.field(hash_size);
    package.header_size = read_offset<uint32_t>(reader, package);
  }
  for (size_t left = reader.count(guid_size + int_size); left > 0; --left) {
    Guid part{};
    for (uint32_t& word : part) word = reader.read<uint32_t>();
    package.custom_versions[part] = reader.read<int32_t>();
    if (package.legacy > legacy::unnamed_custom_versions) reader.string();
  }
  if (package.v5 < v5::saved_hash) package.header_size = read_offset<uint32_t>(reader, package);
  package.name = reader.string();
  if ((reader.read<uint32_t>() & cooked_flags) != 0)
    refuse("it is a cooked package; audit the project's Content folder instead");
}

void skip_engine_version(Reader& reader) {
  reader.skip("major, minor, patch and changelist", 10);
  reader.string();  // Its branch.
}

// Reads the summary from just after the import table's entry up to the version of the engine that saved the
// package.
void read_further_tables(Reader& reader, Package& package) {
  skip_table("cell exports", reader, package, package.v5 >= v5::cell_tables);
  skip_table("cell imports", reader, package, package.v5 >= v5::cell_tables);
  skip_offset("metadata", reader, package, package.v5 >= v5::metadata_offset);
  skip_offset("dependencies", reader, package);
  skip_table("soft packages", reader, package, package.v4 >= v4::soft_packages);
  skip_offset("searchable names", reader, package, package.v4 >= v4::searchable_names);
  package.places.thumbnails = read_offset<int32_t>(reader, package);
  skip_table("type hierarchies", reader, package, package.v5 >= v5::type_hierarchies);
  if (package.v5 < v5::saved_hash) package.places.id = reader.field(guid_size);
  reader.skip("persistent id", guid_size, package.v4 >= v4::persistent_id);
  reader.skip("owner id", guid_size, package.v4 >= v4::persistent_id && package.v4 < v4::import_packages);
  for (size_t generations = reader.count(2 * int_size); generations > 0; --generations) {
    reader.skip("its count of exports", int_size);
    const Field name_count = reader.field(int_size);
    if (generations == 1) package.places.name_counts.push_back(name_count);
  }
}

void read_end_of_summary(Reader& reader, Package& package) {
  Places& places = package.places;
  skip_engine_version(reader);
  if (package.v4 >= v4::compatible_engine) skip_engine_version(reader);
  reader.skip("compression flags", int_size);
  if (reader.read<int32_t>() != 0) refuse("it is a compressed package, which only cooking makes");
  reader.skip("source", int_size);
  for (size_t left = reader.count(int_size); left > 0; --left) reader.string();  // Extra packages.
  reader.skip("texture allocations", int_size, package.legacy > legacy::no_texture_allocations);
  places.registry = read_offset<int32_t>(reader, package);
  package.bulk_start = read_offset<int64_t>(reader, package);
  skip_offset("world tiles", reader, package);
  reader.skip("chunk ids", int_size * reader.count(int_size));
  skip_table("preload dependencies", reader, package, package.v4 >= v4::preload_dependencies);
  if (package.v5 >= v5::referenced_names) places.name_counts.push_back(reader.field(int_size));
  if (package.v5 >= v5::trailer_offset) places.trailer = read_offset<int64_t>(reader, package);
  if (package.v5 >= v5::data_resources) places.data_resources = read_offset<int32_t>(reader, package);
}

Import read_import(Reader& reader, const Package& package) {
  Import object;
  reader.skip("class package", name_size);
  object.type = reader.name();
  object.outer = reader.read<int32_t>();
  object.name = reader.name();
  reader.skip("package", name_size, package.v4 >= v4::import_packages);
  reader.skip("optional switch", int_size, package.v5 >= v5::optional_resources);
  return object;
}

Export read_export(Reader& reader, const Package& package) {
  constexpr uint32_t default_object_flag = 0x10;
  Export object;
  object.class_reference = reader.read<int32_t>();
  object.parent_class = reader.read<int32_t>();
  reader.skip("template", int_size, package.v4 >= v4::export_templates);
  object.outer = reader.read<int32_t>();
  object.name = reader.name();
  object.is_default_object = (reader.read<uint32_t>() & default_object_flag) != 0;
  const auto read_number = [&](Field& field) -> uint64_t {
    field = {reader.position, package.v4 >= v4::long_export_offsets ? sizeof(uint64_t) : int_size};
    return field.size == int_size ? reader.read<uint32_t>() : reader.read<uint64_t>();
  };
  object.size = read_number(object.size_field);
  object.offset = read_number(object.offset_field);
  reader.skip("forced, client and server switches", 3 * int_size);
  reader.skip("package id", guid_size, package.v5 < v5::no_export_guids);
  reader.skip("inherited switch", int_size, package.v5 >= v5::inherited_switch);
  reader.skip("package flags", int_size);
  reader.skip("editor switch", int_size, package.v4 >= v4::editor_only_switch);
  reader.skip("is the asset", int_size, package.v4 >= v4::is_asset_switch);
  reader.skip("public hash switch", int_size, package.v5 >= v5::optional_resources);
  reader.skip("preload indices", 5 * int_size, package.v4 >= v4::preload_dependencies);
  reader.skip("start of its properties", sizeof(int64_t), package.v5 >= v5::property_offsets);
  object.properties_end_field = reader.field(sizeof(int64_t), package.v5 >= v5::property_offsets);
  if (const Import* type = package.imported(object.class_reference)) object.type = type->name;
  return object;
}

}  // namespace

int32_t Package::version_of(const Guid& part) const {
  const auto found = custom_versions.find(part);
  return found == custom_versions.end() ? -1 : found->second;
}

const Export* Package::main_export(std::string_view type) const {
  const auto found =
      std::ranges::find_if(exports, [&](const Export& each) { return each.type == type && each.outer == 0; });
  return found == exports.end() ? nullptr : &*found;
}

size_t Reader::count(size_t least_bytes_each) {
  const size_t stated = read<uint32_t>();
  if (stated * least_bytes_each > left())
    refuse("the file is truncated or damaged: a list runs past its end");
  return stated;
}

Field Reader::field(size_t size, bool is_present) {
  const Field place{position, is_present ? size : 0};
  take(place.size);
  return place;
}

std::string Reader::string() {
  const int64_t length = read<int32_t>();
  const std::string text =
      length >= 0 ? std::string(take(length)) : plain_utf8(std::string("\xFF\xFE").append(take(-2 * length)));
  return text.substr(0, text.find('\0'));
}

std::string Reader::name() {
  const size_t index = read<uint32_t>();
  const auto number = read<int32_t>();
  if (index >= package->names.size())
    refuse("the file is damaged: it uses a name that is not in its name table");
  return number > 0 ? fmt::format("{}_{}", package->names[index], number - 1) : package->names[index];
}

size_t header_size_of(std::string_view start) {
  Package package;
  Reader reader{{start}, &package};
  read_versions(reader, package);
  return package.header_size;
}

Package read_package(std::string_view header) {
  Package package;
  Reader reader{{header}, &package};
  read_versions(reader, package);
  // Each table has a count and an offset. Entries are read one by one, so a corrupt count runs out of bytes
  // instead of causing a huge allocation.
  const auto table = [&] {
    const size_t count = reader.read<uint32_t>();
    return std::pair(count, Reader{{header, read_offset<uint32_t>(reader, package)}, &package});
  };
  package.places.name_counts.push_back({reader.position, int_size});
  auto [name_count, names] = table();
  auto [soft_path_count, soft_paths] =
      package.v5 >= v5::soft_path_table ? table() : std::pair(size_t{0}, Reader{});
  if (package.v4 >= v4::localisation_id) reader.string();
  skip_table("gathered texts", reader, package, package.v4 >= v4::gathered_texts);
  auto [export_count, exports] = table();
  auto [import_count, imports] = table();
  read_further_tables(reader, package);
  read_end_of_summary(reader, package);
  package.places.summary_meets_names = reader.position == names.position;

  while (package.names.size() < name_count) {
    package.names.push_back(names.string());
    names.skip("hashes", int_size, package.v4 >= v4::name_hashes);
  }
  package.places.names_end = names.position;
  while (package.soft_paths.size() < soft_path_count) {
    package.soft_paths.push_back(soft_paths.name());
    soft_paths.skip("asset", name_size);
    soft_paths.string();  // The object within it.
  }
  while (package.imports.size() < import_count) package.imports.push_back(read_import(imports, package));
  while (package.exports.size() < export_count) package.exports.push_back(read_export(exports, package));
  return package;
}

Reader reader_of(const Package& package, const Export& object, std::string_view file) {
  return Reader{{file, object.offset}, &package}.part(object.size);
}

}  // namespace hullcheck::uasset
