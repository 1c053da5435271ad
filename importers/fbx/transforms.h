// Computes a Model's transforms from its properties. This is done here, in doubles, because Assimp uses
// floats.
#pragma once

#include "importers/fbx/objects.h"

namespace hullcheck::fbx {

// What a node's children inherit.
struct NodeFrame {
  Transform to_world = Transform::Identity();
  // Both are along the node's axes. `taken_scale` is the scale inherited component by component, and `scale`
  // is `taken_scale` times the node's local scale.
  Vec3 taken_scale = Vec3::Ones();
  Vec3 scale = Vec3::Ones();
};

NodeFrame frame_of(const Properties& model, const NodeFrame& parent);

// From the model's space to its parent's, ignoring InheritType.
Transform local_transform(const Properties& model);

// From the mesh's space to the model's. The model's children do not inherit this.
Transform geometric_transform(const Properties& model);

}  // namespace hullcheck::fbx
