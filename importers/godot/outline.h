// A scene's nodes with every instance expanded, and the sections that set each node's properties.
#pragma once

#include "importers/godot/files.h"

namespace hullcheck::godot {

struct Layer {
  DocumentRef document;
  const Section* section = nullptr;
};

struct Item {
  std::string name;
  std::string type;  // Without its "3D".
  std::optional<size_t> parent;
  std::vector<Layer> layers;  // The section that declares the node, then each override.
  int line = 0;               // The line in the outline's file.
  // For the root of an instance: the instanced file, then the files that it inherits from.
  std::vector<Path> sources;
  std::string why_unread;  // For an instance that could not be opened.

  const Layer* layer_with(std::string_view key) const;  // The last layer that sets `key`, or null.
  const Value& operator[](std::string_view key) const;
};

struct Outline {
  DocumentRef document;
  std::vector<Item> items;                                    // Parents come first.
  std::map<std::pair<size_t, std::string>, size_t> children;  // By parent and name.
  Gaps gaps;

  std::optional<size_t> find(size_t from, std::string_view path) const;
  std::string path_of(size_t item) const;  // The node path from the root, which is ".".
};

// Throws ReadError.
std::shared_ptr<const Outline> outline_of(const Path& file, Project& project);

// The node's script file. Empty if it has no script, or a built-in one.
std::optional<Path> script_of(const Item& item, Project& project);

}  // namespace hullcheck::godot
