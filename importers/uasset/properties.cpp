#include "importers/uasset/properties.h"

namespace hullcheck::uasset {
namespace {

void skip_tag_extension(Reader& reader) { reader.skip_if((reader.read<uint8_t>() & 2U) != 0, 5); }

// Returns the value's size.
size_t read_old_tag(Reader& reader, Property& property) {
  const Package& package = *reader.package;
  const std::string& type = property.type = reader.name();
  const size_t size = reader.read<uint32_t>();
  reader.take(4);
  if (type == "BoolProperty") property.flag = reader.read<uint8_t>() != 0;
  reader.skip_if(type == "StructProperty", package.v4 >= 441 ? 24 : 8);
  reader.skip_if(type == "ByteProperty" || type == "EnumProperty" || type == "ArrayProperty" ||
                     type == "OptionalProperty",
                 8);
  reader.skip_if(package.v4 >= 509 && (type == "SetProperty" || type == "MapProperty"),
                 type == "SetProperty" ? 8 : 16);
  if (package.v4 >= 503) reader.skip_if(reader.read<uint8_t>() != 0, 16);
  if (package.v5 == 1011) skip_tag_extension(reader);
  return size;
}

size_t read_new_tag(Reader& reader, Property& property) {
  property.type = reader.name();
  for (size_t nodes = reader.count(12); nodes > 0; --nodes) {  // The rest of the type's tree.
    reader.take(8);
    nodes += reader.count(12);
  }
  const size_t size = reader.read<uint32_t>();
  const auto flags = reader.read<uint8_t>();
  reader.take(((flags & 1U) != 0 ? 4 : 0) + ((flags & 2U) != 0 ? 16 : 0));
  if ((flags & 4U) != 0) skip_tag_extension(reader);
  property.flag = (flags & 0x10U) != 0;
  return size;
}

Properties read_tags(Reader& reader) {
  Properties properties;
  for (std::string name = reader.name(); name != "None"; name = reader.name()) {
    Property property;
    property.value = reader.part(reader.package->v5 >= 1012 ? read_new_tag(reader, property)
                                                            : read_old_tag(reader, property));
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
  if (count > 0 && reader.package->v4 >= 500 && reader.package->v5 < 1012) {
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

Properties read_object(Reader& reader) {
  if (reader.package->v5 >= 1011) reader.skip_if((reader.read<uint8_t>() & 2U) != 0, 1);
  Properties properties = read_tags(reader);
  if (reader.left() >= 4) reader.skip_if(reader.read<int32_t>() != 0, 16);
  return properties;
}

}  // namespace hullcheck::uasset
