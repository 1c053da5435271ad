// From an FBX document to a scene.
#pragma once

#include "importers/fbx/objects.h"
#include "importers/nodes/scene.h"

namespace hullcheck::fbx {

// What a writer, or an engine's way of importing, needs to know of a node beyond the scene.
struct NodeSource {
  int64_t geometry = 0;                              // 0 if it has none.
  Transform frame = Transform::Identity();           // To our space; what its children inherit.
  std::shared_ptr<const TriangleList> first_corner;  // Of each triangle, as a place in PolygonVertexIndex.
  // In the file's own units and axes.
  Transform local = Transform::Identity();
  Transform geometric = Transform::Identity();
  Vec3 scale = Vec3::Ones();
  Vec3 scaling_pivot = Vec3::Zero();
  bool is_deformed = false;  // By a skin or by blend shapes.
};

struct FbxScene {
  Scene scene;
  std::vector<NodeSource> sources;  // One for each node.
  Transform root;                   // From the file's units and axes to ours.
};

FbxScene read_scene(const Document& document, const Objects& objects, const ReadLimits& limits);

}  // namespace hullcheck::fbx
