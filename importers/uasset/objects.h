// The objects of several packages, and the references between them.
#pragma once

#include "importers/gaps.h"
#include "importers/uasset/content.h"
#include "importers/uasset/properties.h"

namespace hullcheck::uasset {

// The limit for chains of parent classes, redirectors and outer objects. Real chains have under ten links, so
// a chain over this limit is taken to be a loop.
constexpr int longest_chain = 64;

struct OpenPackage {
  Path file;
  Bytes bytes;
  Package tables;
  std::map<std::pair<int32_t, std::string>, int32_t> by_place;  // By outer, and name in lower case.
  std::map<int32_t, std::vector<int32_t>> inside;               // By outer, in the order of the table.
  mutable std::map<int32_t, std::pair<Properties, Reader>> read;
};

// An export, or an import that has not been followed yet. Every accessor of a null Object returns an empty
// result.
struct Object {
  const OpenPackage* package = nullptr;
  int32_t reference = 0;

  explicit operator bool() const { return reference != 0; }
  auto operator<=>(const Object&) const = default;  // NOLINT(modernize-use-nullptr): Clang 14 misreads this.

  // Returns another object of the same package. Throws ReadError for an invalid reference.
  Object at(int32_t other) const;
  const Export* row() const { return package != nullptr ? package->tables.referred(reference) : nullptr; }
  bool is_loaded() const { return row() != nullptr; }
  const std::string& name() const;
  const std::string& type() const;  // The name of its class.
  Object its_class() const { return is_loaded() ? at(row()->class_reference) : Object(); }
  Object outer() const;
  Object child(const std::string& child_name) const;  // In any letter case.
  std::vector<Object> children() const;
  // The names from the outermost object to this one. An import's path starts with its package.
  std::vector<std::string> path() const;

  const Properties& properties() const;
  Reader tail() const;  // The class-specific bytes that follow the properties.
  Object operator[](std::string_view property) const { return at(properties().reference(property)); }
  std::vector<Object> list(std::string_view property) const;
};

// The top-level objects of a package.
std::vector<Object> objects_in(const OpenPackage& package);
Object main_object(const OpenPackage& package, std::string_view type);

// An object stores only what differs from its templates. `layers` holds the object and then its templates,
// most derived first.
struct Inherited {
  std::vector<Object> layers;

  Object holder_of(std::string_view property) const;
  const Properties& holding(std::string_view property) const { return holder_of(property).properties(); }
  bool is_on(std::string_view property, bool fallback = false) const {
    return holding(property).is_on(property, fallback);
  }
  Vec3 vector(std::string_view property, const Vec3& fallback = Vec3::Zero()) const {
    return holding(property).vector(property, fallback);
  }
  double number(std::string_view property, double fallback) const;
  std::string word(std::string_view property) const { return holding(property).word(property); }
  Object operator[](std::string_view property) const { return holder_of(property)[property]; }

  // Returns each layer's part of a struct property, because structs are inherited member by member.
  std::vector<Properties> parts_of(std::string_view property) const;
};

// The packages that one level or Blueprint needs, each opened once.
class Library {
 public:
  Library(const Path& file, Project& its_project)
      : project(its_project), content(file, its_project), limits(its_project.settings_of(file).limits) {}

  const OpenPackage& open(const Path& file);  // Throws ReadError.

  // Follows imports and redirectors to an export. Returns the import if its file is missing or damaged.
  Object follow(Object object);

  Project& project;
  Content content;
  ReadLimits limits;
  Gaps gaps;

 private:
  const OpenPackage* find(const std::string& name);

  std::map<Path, std::unique_ptr<OpenPackage>> by_file_;
  std::map<std::string, const OpenPackage*> by_name_;
  std::map<Object, Object> followed_;
};

}  // namespace hullcheck::uasset
