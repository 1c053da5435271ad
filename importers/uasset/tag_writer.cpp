#include "importers/uasset/tag_writer.h"

#include <zlib.h>

#include <charconv>

#include "base/text.h"

namespace hullcheck::uasset {
namespace {

// Unreal's legacy name hash: a CRC that shifts right, but uses the table of a left-shifting CRC.
uint16_t hash_ignoring_case(std::string_view name) {
  constexpr uint32_t polynomial = 0x04C11DB7;
  constexpr uint32_t top_bit = 0x80000000;
  uint32_t hash = 0;
  for (const char letter : name) {
    uint32_t entry = (hash ^ static_cast<uint32_t>(std::toupper(static_cast<unsigned char>(letter)))) << 24;
    for (int bit = 0; bit < 8; ++bit) entry = (entry << 1) ^ ((entry & top_bit) != 0 ? polynomial : 0);
    hash = (hash >> 8) ^ entry;
  }
  return static_cast<uint16_t>(hash);
}

uint16_t hash_keeping_case(std::string_view name) {
  std::string wide;
  for (const char letter : name) append_number<uint32_t>(wide, static_cast<unsigned char>(letter));
  return static_cast<uint16_t>(crc32(0, reinterpret_cast<const Bytef*>(wide.data()), wide.size()));
}

// "Leg_2" is stored as "Leg" and 3. A name with no such ending has the number 0.
std::pair<std::string_view, int32_t> stem_and_number(std::string_view name) {
  const size_t bar = name.rfind('_');
  if (bar == std::string_view::npos) return {name, 0};
  int32_t number = -1;
  std::from_chars(name.data() + bar + 1, name.data() + name.size(), number);
  if (number < 0 || number == INT32_MAX || std::to_string(number) != name.substr(bar + 1)) return {name, 0};
  return {name.substr(0, bar), number + 1};
}

}  // namespace

TypeChain core_struct(std::string_view name) { return {"StructProperty", name, "/Script/CoreUObject"}; }
TypeChain engine_struct(std::string_view name) { return {"StructProperty", name, "/Script/Engine"}; }

std::string string_bytes(std::string_view ascii) {
  std::string bytes;
  append_number<uint32_t>(bytes, ascii.empty() ? 0 : ascii.size() + 1);
  return ascii.empty() ? bytes : bytes.append(ascii) + '\0';
}

// Unreal treats names that differ only in case as the same name.
std::optional<size_t> TagWriter::index_of(std::string_view name) const {
  const std::vector<std::string>& names = package_.names;
  if (const auto added = std::ranges::find(added_, name); added != added_.end())
    return names.size() + (added - added_.begin());
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = std::ranges::find(names, lower_case(name), lower_case);
  return found == names.end() ? std::nullopt : std::optional<size_t>(found - names.begin());
}

std::string TagWriter::name_bytes(std::string_view name) {
  const auto [stem, number] = stem_and_number(name);
  const std::optional<size_t> index = index_of(stem);
  std::string bytes;
  append_number<uint32_t>(bytes, index.value_or(package_.names.size() + added_.size()));
  append_number(bytes, number);
  if (!index) added_.emplace_back(stem);
  return bytes;
}

std::string TagWriter::added_name_entries() const {
  std::string bytes;
  for (const std::string& name : added_) {
    bytes += string_bytes(name);
    append_number(bytes, hash_ignoring_case(name));
    append_number(bytes, hash_keeping_case(name));
  }
  return bytes;
}

std::string TagWriter::real_bytes(std::span<const double> values) const {
  std::string bytes;
  for (const double value : values)
    package_.v5 >= v5::doubles ? append_number(bytes, value)
                               : append_number(bytes, static_cast<float>(value));
  return bytes;
}

std::string TagWriter::tag(std::string_view key, const TypeChain& type, const std::string& value,
                           Flag flags) {
  std::string bytes = name_bytes(key);
  if (package_.v5 >= v5::type_trees) {
    for (size_t depth = 0; depth < type.size(); ++depth) {
      bytes += name_bytes(type[depth]);
      append_number<uint32_t>(bytes, depth + 1 < type.size() ? 1 : 0);
    }
    append_number<uint32_t>(bytes, value.size());
    append_number<uint8_t>(bytes, flags);
    return bytes + value;
  }
  bytes += name_bytes(type[0]);
  append_number<uint32_t>(bytes, value.size());
  append_number<uint32_t>(bytes, 0);  // Its array index.
  if (type.size() > 1) bytes += name_bytes(type[1]);
  if (type[0] == "StructProperty") bytes.append(guid_size, '\0');
  if (type[0] == "BoolProperty") append_number<uint8_t>(bytes, flags == is_true ? 1 : 0);
  append_number<uint8_t>(bytes, 0);  // It has no guid.
  return bytes + value;
}

std::string TagWriter::array(std::string_view key, TypeChain item, size_t count, const std::string& items,
                             Flag flags) {
  const bool has_inner_tag = item[0] == "StructProperty" && package_.v5 < v5::type_trees;
  std::string value;
  append_number<uint32_t>(value, count);
  value += has_inner_tag ? tag(key, item, items) : items;
  item.insert(item.begin(), "ArrayProperty");
  return tag(key, item, value, flags);
}

std::string TagWriter::number(std::string_view key, double value) {
  std::string bytes;
  append_number(bytes, static_cast<float>(value));
  return tag(key, {"FloatProperty"}, bytes);
}

std::string TagWriter::flag(std::string_view key, bool value) {
  return tag(key, {"BoolProperty"}, "", value ? is_true : plain);
}

std::string TagWriter::text(std::string_view key, std::string_view ascii) {
  return tag(key, {"StrProperty"}, string_bytes(ascii));
}

std::string TagWriter::named(std::string_view key, const TypeChain& type, std::string_view value) {
  return tag(key, type, name_bytes(value));
}

std::string TagWriter::integers(std::string_view key, std::span<const int32_t> values) {
  std::string items;
  for (const int32_t value : values) append_number(items, value);
  return array(key, {"IntProperty"}, values.size(), items, plain);
}

std::string TagWriter::packed(std::string_view key, std::string_view type, std::span<const double> values) {
  return tag(key, core_struct(type), real_bytes(values), is_packed);
}

std::string TagWriter::bounds(std::string_view key, const Bounds& value, bool is_valid) {
  std::string bytes = real_bytes({value.min().data(), 3}) + real_bytes({value.max().data(), 3});
  append_number<uint8_t>(bytes, is_valid ? 1 : 0);
  return tag(key, core_struct("Box"), bytes, is_packed);
}

std::string TagWriter::vectors(std::string_view key, std::span<const Vec3> values) {
  std::string items;
  for (const Vec3& value : values) items += real_bytes({value.data(), 3});
  return array(key, core_struct("Vector"), values.size(), items, is_packed);
}

std::string TagWriter::nested(std::string_view key, const TypeChain& type, const std::string& members) {
  return tag(key, type, members + name_bytes("None"));
}

std::string TagWriter::structs(std::string_view key, const TypeChain& type,
                               const std::vector<std::string>& items) {
  std::string bytes;
  for (const std::string& members : items) bytes += members + name_bytes("None");
  return array(key, type, items.size(), bytes, plain);
}

}  // namespace hullcheck::uasset
