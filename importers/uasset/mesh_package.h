// A static mesh's package, opened at the objects that a fix concerns.
#pragma once

#include "importers/project.h"
#include "importers/uasset/element.h"

namespace hullcheck::uasset {

struct OpenObject {
  const Export* entry = nullptr;
  Properties properties;
  Reader rest;  // At the bytes that are specific to its class.
};

OpenObject open_object(const Package& package, const Export& entry, std::string_view file);

// Its members point into each other, so it stays where it is made.
struct MeshPackage {
  Package package;
  Bytes file;
  OpenObject mesh;  // Its `rest` stands after the reference to the body setup.
  OpenObject setup;
  std::vector<StoredElement> stored;

  // Throws WriteError unless the package holds a mesh with a body setup.
  MeshPackage(const Path& path, Project& project);
  MeshPackage(const MeshPackage&) = delete;
  MeshPackage& operator=(const MeshPackage&) = delete;
};

}  // namespace hullcheck::uasset
