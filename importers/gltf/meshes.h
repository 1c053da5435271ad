// The positions and triangles of glTF meshes.
#pragma once

#include "geometry/mesh.h"
#include "importers/gltf/accessors.h"

namespace hullcheck::gltf {

// The morph weights and joint transforms that deform a mesh before any animation plays.
struct Pose {
  Numbers morph_weights;
  // Each maps the mesh's stored space to the output space. Empty if there is no skin.
  std::vector<Transform> joints;
};

class MeshReader {
 public:
  MeshReader(const Json& json, Accessors& accessors, const ReadLimits& limits)
      : json_(json), accessors_(accessors), limits_(limits) {}

  Mesh read(size_t index, const Pose& pose = {});  // Joins the mesh's primitives.

 private:
  Mesh read_primitive(const Json& primitive, const Pose& pose);
  Mesh read_plain(const Json& primitive, const Json& positions);
  void morph(Mesh& mesh, const Json& targets, const Numbers& weights);

  const Json& json_;
  Accessors& accessors_;
  const ReadLimits& limits_;
  size_t triangles_ = 0;
};

}  // namespace hullcheck::gltf
