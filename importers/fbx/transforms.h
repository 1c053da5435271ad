// Where a Model's properties put it. This is done here, in doubles, because Assimp works in floats.
#pragma once

#include "importers/fbx/objects.h"

namespace hullcheck::fbx {

// What a node's children inherit.
struct NodeFrame {
  Transform to_world = Transform::Identity();
  // Along the node's own axes: the scale that it took from above by component, and that times its own.
  Vec3 taken_scale = Vec3::Ones();
  Vec3 scale = Vec3::Ones();
};

NodeFrame frame_of(const Properties& model, const NodeFrame& parent);

// From its space to its parent's, by the ordinary product of matrices.
Transform local_transform(const Properties& model);

// From its mesh's space to its own. Its children do not inherit this.
Transform geometric_transform(const Properties& model);

}  // namespace hullcheck::fbx
