// A Godot scene or resource as sections of properties, whether it was text, binary or an imported model.
#pragma once

#include <variant>

#include "importers/gaps.h"
#include "importers/scenes/form.h"
#include "importers/scenes/scene_text.h"
#include "importers/settings.h"
#include "importers/source_files.h"

namespace hullcheck::godot {

struct Link {
  bool is_external = false;
  std::string id;
};

// Booleans are stored as numbers, byte arrays as text, and dictionaries as lists of alternating keys and
// values. An accessor for the wrong type returns its fallback, or an empty result.
struct Value {
  std::variant<std::monostate, double, std::string, std::vector<double>, std::vector<Value>, Link> held;

  bool is_null() const { return held.index() == 0; }
  double number(double fallback = 0) const;
  int64_t whole(int64_t fallback = 0) const;
  bool flag(bool fallback = false) const { return number(fallback ? 1 : 0) != 0; }
  const std::string& text() const;
  std::span<const double> numbers() const;
  std::span<const Value> items() const;
  const Link* link() const { return std::get_if<Link>(&held); }
  Vec3 vector(const Vec3& fallback) const;
  std::vector<Vec3> points() const;
  Transform transform() const;
  const Value& operator[](std::string_view key) const;
};

std::vector<double> numbers_of(const Transform& transform);  // The basis row by row, then the origin.

// In Godot's default order: about Z, then X, then Y.
inline Mat3 euler_rotation(const Vec3& angles) {
  return rotation_about(up, angles.y()) * rotation_about(Vec3::UnitX(), angles.x()) *
         rotation_about(Vec3::UnitZ(), angles.z());
}

struct Property {
  Value value;
  size_t key_start = 0;
  scenes::Span span;  // Where the value is in the source text.
};
using Properties = std::map<std::string, Property, std::less<>>;

const Value& value_in(const Properties& properties, std::string_view key);

struct Section {
  std::string tag;
  Properties attributes;
  Properties properties;
  scenes::Span span;  // From the header to the end of the last property.
  size_t header_end = 0;
  int line = 0;
  mutable std::optional<scenes::Form> form;  // A mesh or a shape is decoded once, and all its users share it.

  const Value& operator[](std::string_view key) const { return value_in(properties, key); }
  const std::string& attribute(std::string_view key) const { return value_in(attributes, key).text(); }
};

enum class Encoding { text, binary, model };

struct Document {
  Path file;
  Encoding encoding = Encoding::text;
  Bytes source;    // The file's contents, if it is a text file.
  int format = 3;  // Format 2 and below use Godot 3's syntax.
  bool is_godot_3 = false;
  std::optional<Path> root;  // The folder of its project.
  std::vector<Section> sections;
  // Indices into `sections`, by resource id.
  std::map<std::string, size_t> external;
  std::map<std::string, size_t> internal;
  std::optional<size_t> main;
  std::map<std::string, int> uses;  // How often a text file refers to each internal resource.

  // The next two are set only for an imported model.
  Gaps gaps;
  std::optional<Transform> from_definition = Transform::Identity();

  Section& add(std::string tag, std::initializer_list<std::pair<const char*, std::string>> attributes);
};
using DocumentRef = std::shared_ptr<const Document>;

// These throw ReadError.
Document parse_text(const Bytes& bytes, const ReadLimits& limits);
Document parse_binary(std::string_view bytes, const ReadLimits& limits);

bool is_binary_resource(std::string_view bytes);
std::string type_of_binary(std::string_view bytes, const ReadLimits& limits);
// Returns an attribute of the file's first [header], without parsing the file.
std::string first_attribute(std::string_view text, std::string_view key);

// Godot 4 adds "3D" to Godot 3's class names.
inline std::string_view short_class(std::string_view name) {
  return name.ends_with("3D") ? name.substr(0, name.size() - 2) : name;
}

}  // namespace hullcheck::godot
