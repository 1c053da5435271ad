#include "importers/uasset/splice.h"

namespace hullcheck::uasset {
namespace {

int64_t number_at(const Field& field, std::string_view file) {
  ByteReader reader{file, field.at};
  return field.size == int_size ? reader.read<int32_t>() : reader.read<int64_t>();
}

Field long_field_in(const OpenObject& object, const Reader& reader) {
  return {object.entry->offset + reader.position, sizeof(int64_t)};
}

void add_thumbnail_offsets(const MeshPackage& opened, std::vector<Field>& offsets) {
  if (opened.package.places.thumbnails <= 0) return;
  Reader table{{*opened.file, static_cast<size_t>(opened.package.places.thumbnails)}, &opened.package};
  for (size_t left = table.count(3 * int_size); left > 0; --left) {
    table.string();  // Its class.
    table.string();  // Its object.
    offsets.push_back(table.field(int_size));
  }
}

// Unreal 5.0 stores each payload's file offset. Later versions look it up in the trailer.
void add_payload_offsets(const MeshPackage& opened, std::vector<Field>& offsets) {
  constexpr uint32_t in_trailer = 0x200;
  constexpr size_t content_id_size = 20;
  for (const Export& entry : opened.package.exports) {
    if (entry.type != "StaticMeshDescriptionBulkData") continue;
    OpenObject object = open_object(opened.package, entry, *opened.file);
    const auto flags = object.rest.read<uint32_t>();
    object.rest.skip("guid and content id", guid_size + content_id_size);
    if (object.rest.read<int64_t>() != 0 && (flags & in_trailer) == 0)
      offsets.push_back(long_field_in(object, object.rest));
  }
}

// Unreal 4 has a header for each level of detail. Its offset usually counts from the start of the bulk data.
void add_bulk_offsets(const MeshPackage& opened, std::vector<Field>& offsets) {
  enum Flag : uint32_t { at_end = 1, wide = 0x2000, absolute = 0x10000 };
  constexpr int32_t descriptions = 28;  // This and the next are versions under custom::editor.
  constexpr int32_t description_hashes = 37;
  const int32_t version = opened.package.version_of(custom::editor);
  Reader reader = opened.mesh.rest;
  reader.skip("navigation collision", int_size);
  reader.string();  // The name of its high-resolution source.
  reader.skip("that source's checksum, and the lighting guid", int_size + guid_size);
  reader.skip("sockets", int_size * reader.count(int_size));
  for (size_t left = opened.mesh.properties.structs("SourceModels").size(); left > 0; --left) {
    if (version >= descriptions && reader.read<int32_t>() == 0) continue;
    const auto flags = reader.read<uint32_t>();
    reader.skip("raw size", (flags & wide) != 0 ? sizeof(int64_t) : int_size);
    const uint64_t size = (flags & wide) != 0 ? reader.read<uint64_t>() : reader.read<uint32_t>();
    if ((flags & absolute) != 0 || (flags & at_end) == 0)
      offsets.push_back(long_field_in(opened.mesh, reader));
    reader.skip("offset", sizeof(int64_t));
    reader.skip("data", size, (flags & at_end) == 0);
    reader.skip("guid", guid_size, version != descriptions);
    reader.skip("guid is a hash", int_size, version < descriptions || version >= description_hashes);
  }
}

std::vector<Field> file_offsets_in(const MeshPackage& opened) {
  const Package& package = opened.package;
  std::vector<Field> offsets = package.places.offsets;
  for (const Export& entry : package.exports) offsets.push_back(entry.offset_field);
  if (package.v4 >= v4::registry_dependencies && package.places.registry > 0)
    offsets.push_back({static_cast<size_t>(package.places.registry), sizeof(int64_t)});
  add_thumbnail_offsets(opened, offsets);
  package.v5 > 0 ? add_payload_offsets(opened, offsets) : add_bulk_offsets(opened, offsets);
  return offsets;
}

int64_t growth_of(const Splice& splice) {
  return std::ssize(splice.bytes) - static_cast<int64_t>(splice.size);
}

// Returns how far `offset` moves. Bytes inserted at the very start of an object do not move that object.
int64_t growth_before(size_t offset, const std::vector<Splice>& splices) {
  int64_t growth = 0;
  for (const Splice& splice : splices) {
    const bool is_within = splice.owner != nullptr && splice.owner->offset == offset;
    if (splice.at + splice.size <= offset && !is_within) growth += growth_of(splice);
  }
  return growth;
}

std::vector<Splice> corrections_for(const MeshPackage& opened, const std::vector<Splice>& splices) {
  const std::string& file = *opened.file;
  std::vector<Splice> corrections;
  const auto add_to = [&](const Field& field, int64_t growth) {
    const int64_t value = number_at(field, file);
    if (value < 0 || value > std::ssize(file))
      refuse_to_write("it has an offset that points outside the file");
    corrections.push_back(number_splice(field, value + growth));
  };
  for (const Field& field : file_offsets_in(opened)) {
    // 0 and -1 mean that the section is absent.
    if (const int64_t offset = number_at(field, file); offset > 0)
      add_to(field, growth_before(offset, splices));
  }
  std::map<const Export*, int64_t> growths;
  for (const Splice& splice : splices) {
    if (splice.owner != nullptr) growths[splice.owner] += growth_of(splice);
  }
  for (const auto& [owner, growth] : growths) {
    add_to(owner->size_field, growth);
    if (owner->properties_end_field.size > 0) add_to(owner->properties_end_field, growth);
  }
  return corrections;
}

}  // namespace

Splice number_splice(const Field& field, int64_t value) {
  if (field.size == int_size && value > INT32_MAX)
    refuse_to_write("it would become too large for its 32-bit offsets");
  Splice splice{field.at, field.size};
  append_number(splice.bytes, value);
  splice.bytes.resize(field.size);  // The low bytes come first.
  return splice;
}

std::string spliced(const MeshPackage& opened, std::vector<Splice> splices) {
  std::ranges::move(corrections_for(opened, splices), std::back_inserter(splices));
  std::ranges::sort(splices, {}, [](const Splice& splice) { return std::pair(splice.at, splice.size); });
  ByteReader old{*opened.file};
  std::string bytes;
  for (const Splice& splice : splices) {
    if (splice.at < old.position) refuse_to_write("the parts of it that must change overlap each other");
    bytes += old.take(splice.at - old.position);
    bytes += splice.bytes;
    old.take(splice.size);
  }
  return bytes.append(old.take(old.left()));
}

}  // namespace hullcheck::uasset
