// Tagged properties. A value is decoded only when it is asked for.
#pragma once

#include "geometry/vectors.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

struct Property {
  std::string type;
  Reader value;
  bool flag = false;       // A BoolProperty's value.
  std::string_view whole;  // Its tag and its value, as the file has them.
};

struct Properties {
  std::map<std::string, Property, std::less<>> all;

  bool has(std::string_view name) const { return all.contains(name); }
  Properties nested(std::string_view name) const;                // Empty if it is absent.
  std::vector<Properties> structs(std::string_view name) const;  // Reads an array of structs.
  std::vector<Vec3> vectors(std::string_view name) const;
  // Also reads a Rotator, as pitch, yaw and roll.
  Vec3 vector(std::string_view name, const Vec3& fallback = Vec3::Zero()) const;
  Mat3 quaternion(std::string_view name) const;
  double number(std::string_view name) const;  // Throws ReadError if the property is absent.
  int32_t reference(std::string_view name) const;
  std::vector<int32_t> references(std::string_view name) const;
  bool is_on(std::string_view name, bool fallback = false) const;
  std::string soft_package(std::string_view name) const;  // The package that a soft path leads to, if any.
  std::string word(std::string_view name) const;  // A string, a name, or an enum value without its prefix.
};

// Reads an object's properties, and leaves the reader at the class-specific bytes that follow them.
Properties read_object(Reader& reader, bool is_default_object = false);

}  // namespace hullcheck::uasset
