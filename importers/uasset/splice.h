// Replaces byte ranges in a mesh's package, and updates every offset that points past them.
#pragma once

#include "importers/uasset/mesh_package.h"

namespace hullcheck::uasset {

struct Splice {
  size_t at = 0;  // The offset in the original file.
  size_t size = 0;
  std::string bytes;
  const Export* owner = nullptr;  // The object whose properties it changes, if any.
};

Splice number_splice(const Field& field, int64_t value);

// Every other byte stays as it was. Throws WriteError.
std::string spliced(const MeshPackage& opened, std::vector<Splice> splices);

}  // namespace hullcheck::uasset
