// One YAML document as a tree, in which each value knows its place in the file.
#pragma once

#include "geometry/vectors.h"
#include "importers/scenes/scene_text.h"

namespace hullcheck::unity {

using scenes::Span;

// Scalars stay text until their field is known, since a GUID can look like a number.
struct Yaml {
  std::string key;  // In its parent, if that is a mapping.
  std::string text;
  std::vector<Yaml> children;
  size_t start = 0;  // Of its key, if it has one.
  Span span;         // Of the value alone.
  bool is_there = true;

  const Yaml& operator[](std::string_view name) const;  // One that is not there is empty.
};

// The span starts a line. Throws ReadError, which gives the line.
Yaml parse_yaml(std::string_view file, const Span& span);

std::string vector_text(const Vec3& vector);  // "{x: 1, y: 2, z: 3}"

// These give `otherwise` for empty text, and throw ReadError for text that is not a number.
int64_t whole_in(std::string_view text, int64_t otherwise = 0);
double number_in(std::string_view text, double otherwise = 0);

}  // namespace hullcheck::unity
