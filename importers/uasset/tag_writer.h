// Writing tagged properties, in the form that one package's versions call for.
#pragma once

#include "geometry/vectors.h"
#include "importers/uasset/package.h"

namespace hullcheck::uasset {

// A type followed by its nested parameters. Each entry is the only parameter of the entry before it, as in
// {"StructProperty", "Vector", "/Script/CoreUObject"}.
using TypeChain = std::vector<std::string_view>;

TypeChain core_struct(std::string_view name);
TypeChain engine_struct(std::string_view name);

std::string string_bytes(std::string_view ascii);

// Each function gives the bytes of a whole tag with its value, unless it says otherwise.
class TagWriter {
 public:
  explicit TagWriter(const Package& package) : package_(package) {}

  std::string number(std::string_view key, double value);
  std::string flag(std::string_view key, bool value);
  std::string text(std::string_view key, std::string_view ascii);
  // Writes a name or an enum value.
  std::string named(std::string_view key, const TypeChain& type, std::string_view value);
  std::string integers(std::string_view key, std::span<const int32_t> values);
  std::string packed(std::string_view key, std::string_view type, std::span<const double> values);
  std::string bounds(std::string_view key, const Bounds& value, bool is_valid);
  std::string vectors(std::string_view key, std::span<const Vec3> values);
  // `members`, and each of `items`, is a run of encoded tags.
  std::string nested(std::string_view key, const TypeChain& type, const std::string& members);
  std::string structs(std::string_view key, const TypeChain& type, const std::vector<std::string>& items);

  // How many names the package lacked, and the entries to append to its name table for them.
  size_t added_names() const { return added_.size(); }
  std::string added_name_entries() const;

 private:
  enum Flag : uint8_t { plain = 0, is_packed = 0x08, is_true = 0x10 };

  std::optional<size_t> index_of(std::string_view name) const;
  std::string name_bytes(std::string_view name);
  std::string real_bytes(std::span<const double> values) const;
  std::string tag(std::string_view key, const TypeChain& type, const std::string& value, Flag flags = plain);
  std::string array(std::string_view key, TypeChain item, size_t count, const std::string& items, Flag flags);

  const Package& package_;
  std::vector<std::string> added_;
};

}  // namespace hullcheck::uasset
