// Replacing runs of bytes in a mesh's package, and moving every offset that lies behind them.
#pragma once

#include "importers/uasset/mesh_package.h"

namespace hullcheck::uasset {

struct Splice {
  size_t at = 0;  // In the file as it was.
  size_t size = 0;
  std::string bytes;
  const Export* owner = nullptr;  // The object whose properties it changes, if any.
};

Splice number_splice(const Field& field, int64_t value);

// Every other byte stays as it was. Throws WriteError.
std::string spliced(const MeshPackage& opened, std::vector<Splice> splices);

}  // namespace hullcheck::uasset
