#include "importers/fbx/objects.h"

#include "base/errors.h"

namespace hullcheck::fbx {

Objects index_objects(const Document& document) {
  constexpr uint32_t oldest_version = 7000;
  if (document.version < oldest_version) {
    refuse("it is FBX {}.{}, from before 2011; export it again as FBX 2011 or later", document.version / 1000,
           document.version / 100 % 10);
  }
  const Record* list = document.root.find("Objects");
  const Record* connections = document.root.find("Connections");
  if (list == nullptr || connections == nullptr) {
    refuse("the file is truncated or damaged: it has no {} section",
           list == nullptr ? "Objects" : "Connections");
  }

  Objects objects{{0, {.record = &document.root}}};
  for (const Record& record : list->children) {
    const std::vector<Value> values = values_of(document, record);
    const int64_t id = integer_at(values, 0);
    objects.try_emplace(id, Object{id, bare_name(document, text_at(values, 1)), text_at(values, 2), &record});
  }
  for (const Record& connection : connections->children) {
    const std::vector<Value> values = values_of(document, connection);
    const int64_t child = integer_at(values, 1);
    const auto parent = objects.find(integer_at(values, 2));
    if (text_at(values, 0) == "OO" && parent != objects.end() && child != 0 && objects.contains(child)) {
      parent->second.children.push_back(child);
    }
  }
  return objects;
}

Properties properties_of(const Document& document, const Record* record, Properties defaults) {
  constexpr size_t labels = 4;
  const Record* list = record != nullptr ? record->find("Properties70") : nullptr;
  if (list == nullptr) return defaults;
  for (const Record& property : list->children) {
    std::vector<Value> values = values_of(document, property);
    if (values.size() > labels) defaults[text_at(values, 0)].assign(values.begin() + labels, values.end());
  }
  return defaults;
}

const Record* property_template(const Document& document, std::string_view type) {
  const Record* definitions = document.root.find("Definitions");
  if (definitions == nullptr) return nullptr;
  for (const Record& entry : definitions->children) {
    if (entry.name == "ObjectType" && text_at(values_of(document, entry), 0) == type)
      return entry.find("PropertyTemplate");
  }
  return nullptr;
}

double number_property(const Properties& properties, std::string_view name, double fallback) {
  const auto found = properties.find(name);
  return found == properties.end() ? fallback : number_at(found->second, 0);
}

Vec3 vector_property(const Properties& properties, std::string_view name, const Vec3& fallback) {
  const auto found = properties.find(name);
  if (found == properties.end()) return fallback;
  return {number_at(found->second, 0), number_at(found->second, 1), number_at(found->second, 2)};
}

Record make_enum_property(const Document& document, const std::string& name, int32_t value) {
  using namespace std::string_literals;
  return make_record(document, "P", {name, "enum"s, ""s, ""s, value});
}

Polygons polygons_of(const Document& document, const Object& geometry, Budget& budget) {
  Polygons polygons;
  if (const Record* list = geometry.record->find("Vertices"))
    polygons.coordinates = array_of(document, *list, budget);
  if (polygons.coordinates.size() % 3 != 0)
    refuse("the file is damaged: a vertex of '{}' is incomplete", geometry.name);
  const Record* list = geometry.record->find("PolygonVertexIndex");
  if (list == nullptr) return polygons;

  const auto point_count = static_cast<double>(polygons.coordinates.size()) / 3;
  for (const double index : array_of(document, *list, budget)) {
    if (!(index >= -point_count && index < point_count)) {
      refuse("the file is damaged: a face of '{}' names a vertex that does not exist", geometry.name);
    }
    polygons.indices.push_back(static_cast<int32_t>(index));
  }
  if (!polygons.indices.empty() && polygons.indices.back() >= 0)
    polygons.indices.back() = ~polygons.indices.back();
  return polygons;
}

}  // namespace hullcheck::fbx
