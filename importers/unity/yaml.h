// One YAML document as a tree, in which each value knows its place in the file.
#pragma once

#include "geometry/vectors.h"
#include "importers/scenes/scene_text.h"

namespace hullcheck::unity {

using scenes::Span;

// Scalars stay text until their field is known, since a GUID can look like a number.
struct Yaml {
  std::string key;  // Set if the parent is a mapping.
  std::string text;
  std::vector<Yaml> children;
  size_t start = 0;  // The offset of the key, or of the value if there is no key.
  Span span;         // Where the value is, without its key.
  bool is_there = true;

  // A missing child is returned as an empty value whose `is_there` is false.
  const Yaml& operator[](std::string_view name) const;
};

// `span` must start at the beginning of a line. Throws ReadError, with the line number.
Yaml parse_yaml(std::string_view file, const Span& span);

std::string vector_text(const Vec3& vector);  // "{x: 1, y: 2, z: 3}"

// These give `otherwise` for empty text, and throw ReadError for text that is not a number.
int64_t whole_in(std::string_view text, int64_t otherwise = 0);
double number_in(std::string_view text, double otherwise = 0);

}  // namespace hullcheck::unity
