// A static mesh's package, with the objects that a fix changes already parsed.
#pragma once

#include "importers/project.h"
#include "importers/uasset/element.h"

namespace hullcheck::uasset {

struct OpenObject {
  const Export* entry = nullptr;
  Properties properties;
  Reader rest;  // Positioned at the class-specific bytes that follow the properties.
};

OpenObject open_object(const Package& package, const Export& entry, std::string_view file);

// Its members point into each other, so it cannot be copied or moved.
struct MeshPackage {
  Package package;
  Bytes file;
  OpenObject mesh;  // `mesh.rest` is positioned after the reference to the body setup.
  OpenObject setup;
  std::vector<StoredElement> stored;

  // Throws WriteError unless the package holds a mesh with a body setup.
  MeshPackage(const Path& path, Project& project);
  MeshPackage(const MeshPackage&) = delete;
  MeshPackage& operator=(const MeshPackage&) = delete;
};

}  // namespace hullcheck::uasset
