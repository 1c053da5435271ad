// The objects of an FBX document, their properties, and the connections between them.
#pragma once

#include <map>
#include <unordered_map>

#include "geometry/vectors.h"
#include "importers/fbx/records.h"

namespace hullcheck::fbx {

struct Object {
  int64_t id = 0;
  std::string name;
  std::string subclass;  // "Mesh", "Null", "LodGroup"...
  const Record* record = nullptr;
  std::vector<int64_t> children;  // Objects connected to it, in file order.

  std::string_view type() const { return record->name; }  // "Model", "Geometry"...
};

// By id. Id 0 is the scene's root, which has children but no record.
using Objects = std::unordered_map<int64_t, Object>;
Objects index_objects(const Document& document);

// A record's Properties70, by name. Each entry holds the values that follow the name, types and flags.
using Properties = std::map<std::string, std::vector<Value>, std::less<>>;

// Returns `defaults`, overridden by the record's properties.
Properties properties_of(const Document& document, const Record* record, Properties defaults = {});

// The default properties for objects of this type, from the file's Definitions section.
const Record* property_template(const Document& document, std::string_view type);

double number_property(const Properties& properties, std::string_view name, double fallback);
Vec3 vector_property(const Properties& properties, std::string_view name, const Vec3& fallback);

Record make_enum_property(const Document& document, const std::string& name, int32_t value);

// The vertex and index lists of a Geometry object. Each polygon's last index is stored as -index - 1.
struct Polygons {
  std::vector<double> coordinates;
  std::vector<int32_t> indices;
};
Polygons polygons_of(const Document& document, const Object& geometry, Budget& budget);
inline uint32_t point_index(int32_t stored) { return stored < 0 ? ~stored : stored; }

}  // namespace hullcheck::fbx
