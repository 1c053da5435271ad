// Converts an FBX document to a Scene.
#pragma once

#include "importers/fbx/objects.h"
#include "importers/nodes/scene.h"

namespace hullcheck::fbx {

// FBX details of a node that SceneNode lacks. They are needed to patch the file or predict an engine's
// import.
struct NodeSource {
  int64_t geometry = 0;                     // 0 if it has none.
  Transform frame = Transform::Identity();  // To hullcheck's world space. The node's children inherit this.
  // For each triangle, the offset of its first corner in PolygonVertexIndex.
  std::shared_ptr<const TriangleList> first_corner;
  // These four are in the file's units and axes.
  Transform local = Transform::Identity();
  Transform geometric = Transform::Identity();
  Vec3 scale = Vec3::Ones();
  Vec3 scaling_pivot = Vec3::Zero();
  Vec3 rotation_pivot = Vec3::Zero();
  bool is_deformed = false;  // By a skin or by blend shapes.
};

struct FbxScene {
  Scene scene;
  std::vector<NodeSource> sources;  // One for each node.
  Transform root;                   // From the file's units and axes to hullcheck's.
};

FbxScene read_scene(const Document& document, const Objects& objects, const ReadLimits& limits);

}  // namespace hullcheck::fbx
