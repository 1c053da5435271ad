#include "importers/uasset/properties.h"

namespace hullcheck::uasset {
namespace {

void skip_tag_extension(Reader& reader) {
  constexpr unsigned has_override = 0x02;
  reader.skip("override", 1 + int_size, (reader.read<uint8_t>() & has_override) != 0);
}

// Returns the value's size.
size_t read_old_tag(Reader& reader, Property& property) {
  const Package& package = *reader.package;
  const std::string& type = property.type = reader.name();
  const size_t size = reader.read<uint32_t>();
  reader.skip("array index", int_size);
  if (type == "BoolProperty") property.flag = reader.read<uint8_t>() != 0;
  reader.skip("struct", name_size, type == "StructProperty");
  reader.skip("struct guid", guid_size, type == "StructProperty" && package.v4 >= v4::struct_guids);
  reader.skip("enum", name_size, type == "ByteProperty" || type == "EnumProperty");
  reader.skip("item type", name_size, type == "ArrayProperty" || type == "OptionalProperty");
  reader.skip("item type", name_size, package.v4 >= v4::set_and_map_tags && type == "SetProperty");
  reader.skip("key and value types", 2 * name_size,
              package.v4 >= v4::set_and_map_tags && type == "MapProperty");
  if (package.v4 >= v4::property_guids) reader.skip("guid", guid_size, reader.read<uint8_t>() != 0);
  if (package.v5 >= v5::tag_extensions) skip_tag_extension(reader);
  return size;
}

size_t read_new_tag(Reader& reader, Property& property) {
  constexpr unsigned has_index = 0x01;
  constexpr unsigned has_guid = 0x02;
  constexpr unsigned has_extension = 0x04;
  constexpr unsigned is_true = 0x10;
  constexpr size_t node_size = name_size + int_size;
  property.type = reader.name();
  for (size_t nodes = reader.count(node_size); nodes > 0; --nodes) {
    reader.skip("inner type", name_size);
    nodes += reader.count(node_size);
  }
  const size_t size = reader.read<uint32_t>();
  const auto flags = reader.read<uint8_t>();
  reader.skip("array index", int_size, (flags & has_index) != 0);
  reader.skip("guid", guid_size, (flags & has_guid) != 0);
  if ((flags & has_extension) != 0) skip_tag_extension(reader);
  property.flag = (flags & is_true) != 0;
  return size;
}

Properties read_tags(Reader& reader) {
  Properties properties;
  size_t start = reader.position;
  for (std::string name = reader.name(); name != "None"; name = reader.name()) {
    Property property;
    property.value = reader.part(reader.package->v5 >= v5::type_trees ? read_new_tag(reader, property)
                                                                      : read_old_tag(reader, property));
    property.whole = reader.bytes.substr(start, reader.position - start);
    start = reader.position;
    properties.all.emplace(name, std::move(property));
  }
  return properties;
}

Vec3 read_vector(Reader& reader) {
  Vec3 vector;
  for (double& part : vector) part = reader.real();
  return vector;
}

// Moves past the count, and past the tag that some versions put before an array's structs.
size_t enter_array(Reader& reader) {
  const size_t count = reader.count(8);
  Property inner;
  if (count > 0 && reader.package->v4 >= v4::inner_array_tags && reader.package->v5 < v5::type_trees) {
    reader.name();
    read_old_tag(reader, inner);
  }
  return count;
}

template <class Value, class Decode>
Value decoded(const Properties& properties, std::string_view name, Value fallback, Decode decode) {
  const auto found = properties.all.find(name);
  if (found == properties.all.end()) return fallback;
  Reader reader = found->second.value;
  return decode(reader);
}

template <class Item>
std::vector<Item> decoded_array(const Properties& properties, std::string_view name,
                                Item (*decode)(Reader&)) {
  return decoded(properties, name, std::vector<Item>{}, [&](Reader& reader) {
    std::vector<Item> items;
    for (size_t left = enter_array(reader); left > 0; --left) items.push_back(decode(reader));
    return items;
  });
}

}  // namespace

Properties Properties::nested(std::string_view name) const {
  return decoded(*this, name, Properties{}, read_tags);
}
std::vector<Properties> Properties::structs(std::string_view name) const {
  return decoded_array(*this, name, read_tags);
}
std::vector<Vec3> Properties::vectors(std::string_view name) const {
  return decoded_array(*this, name, read_vector);
}
Vec3 Properties::vector(std::string_view name, const Vec3& fallback) const {
  return decoded(*this, name, fallback, read_vector);
}

Mat3 Properties::quaternion(std::string_view name) const {
  return decoded<Mat3>(*this, name, Mat3::Identity(), [](Reader& reader) {
    const Vec3 axis = read_vector(reader);
    return Eigen::Quaterniond(reader.real(), axis.x(), axis.y(), axis.z()).normalized().toRotationMatrix();
  });
}

double Properties::number(std::string_view name) const {
  if (!has(name)) refuse("the file is damaged: a collision shape has no {}", name);
  return decoded(*this, name, 0.0, [](Reader& reader) {
    return reader.left() == 8 ? reader.read<double>() : reader.read<float>();
  });
}

int32_t Properties::reference(std::string_view name) const {
  return decoded(*this, name, int32_t{0}, [](Reader& reader) { return reader.read<int32_t>(); });
}

std::string Properties::word(std::string_view name) const {
  return decoded(*this, name, std::string(), [&](Reader& reader) {
    if (all.find(name)->second.type == "StrProperty") return reader.string();
    const std::string value = reader.left() == 8 ? reader.name() : "";
    return value.substr(value.rfind(':') + 1);
  });
}

bool Properties::is_on(std::string_view name, bool fallback) const {
  const auto found = all.find(name);
  return found == all.end() ? fallback : found->second.flag;
}

std::vector<int32_t> Properties::references(std::string_view name) const {
  return decoded(*this, name, std::vector<int32_t>{}, [](Reader& reader) {
    std::vector<int32_t> items(reader.count(int_size));
    for (int32_t& item : items) item = reader.read<int32_t>();
    return items;
  });
}

std::string Properties::soft_package(std::string_view name) const {
  const std::string path = decoded(*this, name, std::string(), [](Reader& reader) {
    const Package& package = *reader.package;
    if (package.v4 < v4::soft_paths_as_names) return reader.string();
    if (package.v5 < v5::soft_path_table) return reader.name();
    const size_t index = reader.read<uint32_t>();
    if (index >= package.soft_paths.size())
      refuse("the file is damaged: it uses an asset path that is not in its path table");
    return package.soft_paths[index];
  });
  return path == "None" ? "" : path.substr(0, path.find('.'));
}

Properties read_object(Reader& reader, bool is_default_object) {
  constexpr unsigned has_override = 0x02;
  if (reader.package->v5 >= v5::tag_extensions)
    reader.skip("override", 1, (reader.read<uint8_t>() & has_override) != 0);
  Properties properties = read_tags(reader);
  if (!is_default_object && reader.left() >= int_size)
    reader.skip("guid", guid_size, reader.read<int32_t>() != 0);
  return properties;
}

}  // namespace hullcheck::uasset
