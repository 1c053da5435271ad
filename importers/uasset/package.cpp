#include "importers/uasset/package.h"

#include "importers/text.h"

namespace hullcheck::uasset {
namespace {

void read_versions(Reader& reader, Package& package) {
  constexpr std::string_view editor_guid = "\xED\x68\xB0\xE4\xE9\x42\x94\xF4\x0B\xDA\x31\xA2\x41\xBB\x46\x2E";
  if (reader.read<uint32_t>() != package_magic) refuse("it is not an Unreal package");
  package.legacy = reader.read<int32_t>();
  reader.skip_if(package.legacy != -4, 4);
  package.v4 = reader.read<int32_t>();
  if (package.legacy <= -8) package.v5 = reader.read<int32_t>();
  if (package.legacy < -9 || package.v5 > 1018)
    refuse("it is from an Unreal newer than 5.7, which this hullcheck cannot read");
  if (package.v4 == 0) refuse("it is a cooked package; audit the project's Content folder instead");
  if (package.v4 < 342 || package.legacy > -3)
    refuse("it is from an Unreal too old to read; save it again in 4.5 or later");
  reader.take(4);
  reader.skip_if(package.v5 >= 1016, 20);
  if (package.v5 >= 1016) package.header_size = reader.read<uint32_t>();
  for (size_t left = reader.count(20); left > 0; --left) {
    const bool is_editor = reader.take(16) == editor_guid;
    if (const auto version = reader.read<int32_t>(); is_editor) package.editor_version = version;
    if (package.legacy >= -5) reader.string();
  }
  if (package.v5 < 1016) package.header_size = reader.read<uint32_t>();
  package.name = reader.string();
  if ((reader.read<uint32_t>() & 0x80002000U) != 0)
    refuse("it is a cooked package; audit the project's Content folder instead");
}

// From the import table's place in the summary on to the start of the bulk data.
int64_t read_bulk_start(Reader& reader, const Package& package) {
  reader.skip_if(package.v5 >= 1015, 16);
  reader.skip_if(package.v5 >= 1014, 4);
  reader.take(8 + (package.v4 >= 384 ? 8 : 0) + (package.v4 >= 510 ? 4 : 0) + (package.v5 >= 1018 ? 8 : 0));
  reader.take((package.v5 < 1016 ? 16 : 0) + (package.v4 >= 518 ? 16 : 0) +
              (package.v4 == 518 || package.v4 == 519 ? 16 : 0));
  reader.take(8 * reader.count(8));
  for (int engines = package.v4 >= 444 ? 2 : 1; engines > 0; --engines) {
    reader.take(10);
    reader.string();
  }
  reader.take(4);
  if (reader.read<int32_t>() != 0) refuse("it is a compressed package, which only cooking makes");
  reader.take(4);
  for (size_t left = reader.count(4); left > 0; --left) reader.string();
  reader.take(package.legacy > -7 ? 8 : 4);
  return reader.read<int64_t>();
}

Export read_export(Reader& reader, const Package& package, const std::vector<std::string>& imports) {
  const int64_t import = -int64_t{reader.read<int32_t>()} - 1;
  Export object{.type = import >= 0 && import < std::ssize(imports) ? imports[import] : ""};
  reader.take(package.v4 >= 508 ? 8 : 4);
  object.outer = reader.read<int32_t>();
  object.name = reader.name();
  reader.take(4);
  for (uint64_t* field : {&object.size, &object.offset})
    *field = package.v4 >= 511 ? reader.read<uint64_t>() : reader.read<uint32_t>();
  reader.take(16 + (package.v5 < 1005 ? 16 : 0) + (package.v5 >= 1006 ? 4 : 0) + (package.v4 >= 365 ? 4 : 0) +
              (package.v4 >= 485 ? 4 : 0));
  reader.take((package.v5 >= 1003 ? 4 : 0) + (package.v4 >= 507 ? 20 : 0) + (package.v5 >= 1010 ? 16 : 0));
  return object;
}

}  // namespace

size_t Reader::count(size_t least_bytes_each) {
  const size_t stated = read<uint32_t>();
  if (stated * least_bytes_each > left())
    refuse("the file is truncated or damaged: a list runs past its end");
  return stated;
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
  if (index >= package->names.size()) refuse("the file is damaged: it uses a name that it lacks");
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
  // Each table has a count and an offset. Its entries are read one by one, so a wild count only runs out of
  // bytes.
  const auto table = [&] {
    const size_t count = reader.read<uint32_t>();
    return std::pair(count, Reader{{header, reader.read<uint32_t>()}, &package});
  };
  auto [name_count, names] = table();
  reader.skip_if(package.v5 >= 1008, 8);
  if (package.v4 >= 516) reader.string();
  reader.skip_if(package.v4 >= 459, 8);
  auto [export_count, exports] = table();
  auto [import_count, imports] = table();
  package.bulk_start = read_bulk_start(reader, package);

  while (package.names.size() < name_count) {
    package.names.push_back(names.string());
    names.skip_if(package.v4 >= 504, 4);
  }
  std::vector<std::string> imported;
  while (imported.size() < import_count) {
    imports.take(20);
    imported.push_back(imports.name());
    imports.take((package.v4 >= 520 ? 8 : 0) + (package.v5 >= 1003 ? 4 : 0));
  }
  while (package.exports.size() < export_count)
    package.exports.push_back(read_export(exports, package, imported));
  return package;
}

Reader reader_of(const Package& package, const Export& object, std::string_view file) {
  return Reader{{file, object.offset}, &package}.part(object.size);
}

}  // namespace hullcheck::uasset
