// Reads glTF accessors. Assimp is not used: it returns garbage for quantised positions, lacks meshopt, fails
// a whole file for one empty primitive, and fails on Draco with 32-bit indices.
#pragma once

#include "importers/gltf/document.h"

namespace hullcheck::gltf {

using Numbers = std::vector<double>;

// The value that a stored 1 represents in a normalised accessor of this component type.
double normalised_unit(size_t component_type);

class Accessors {
 public:
  Accessors(const Document& document, SourceFiles& files, const ReadLimits& limits)
      : json_(document.json), buffers_(document, files), limits_(limits) {}

  // The first `width` components of each element.
  Numbers values(const Json& accessor, size_t width);

  std::string_view view_bytes(const Json& index);  // Decompressed.

  // Whether the buffer is all zeros from the accessor's last `count` elements on, as after an interrupted
  // copy.
  bool ends_in_zeroed_tail(const Json& accessor, size_t width, size_t count);

 private:
  void spend(size_t bytes);
  size_t stride_of(const Json& place, size_t element_size) const;
  Numbers elements(const Json& place, size_t count, size_t width, size_t type, bool normalised);

  const Json& json_;
  Buffers buffers_;
  const ReadLimits& limits_;
  std::map<size_t, std::string> decoded_;
  size_t spent_ = 0;
};

}  // namespace hullcheck::gltf
