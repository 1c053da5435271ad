// A scene's nodes with every instance opened, and the sections that set each node's properties.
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
  std::vector<Layer> layers;  // The one that declares it, and then each that overrides it.
  int line = 0;               // In the outline's own file.
  std::vector<Path> sources;  // For the root of an instance: its file, and those that the file inherits from.
  std::string why_unread;     // For an instance that could not be opened.

  const Layer* layer_with(std::string_view key) const;  // The last that has it, if any does.
  const Value& operator[](std::string_view key) const;
};

struct Outline {
  DocumentRef document;
  std::vector<Item> items;                                    // Parents come first.
  std::map<std::pair<size_t, std::string>, size_t> children;  // By parent and name.
  Gaps gaps;

  std::optional<size_t> find(size_t from, std::string_view path) const;
  std::string path_of(size_t item) const;  // From the root, which is ".".
};

// Throws ReadError.
std::shared_ptr<const Outline> outline_of(const Path& file, Project& project);

std::optional<Path> script_of(const Item& item, Project& project);  // If it has one in a file of its own.

}  // namespace hullcheck::godot
