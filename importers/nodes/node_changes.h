// Converts edits to changes of a scene's nodes, for the formats that mark collision by name.
#pragma once

#include <set>

#include "importers/nodes/scene.h"
#include "importers/project.h"

namespace hullcheck {

// The changes to one collider node. Shapes are in the file's frame.
struct NodeChange {
  std::set<uint32_t> dropped_triangles;
  bool drops_all = false;
  std::vector<Shape> added;
  std::string new_name;       // Empty to keep the node's name.
  std::string new_mesh_name;  // Empty to keep the mesh's name.

  bool removes_node() const { return drops_all && added.empty(); }
  bool changes_mesh() const { return drops_all || !dropped_triangles.empty(); }
};

struct NewNode {
  std::string name;
  Shape shape;
  std::optional<size_t> parent;
  size_t beside = 0;           // A node in the same scene, with the same parent.
  std::optional<size_t> like;  // The collider node whose material and properties it copies.
  // The sibling whose transform it copies. If unset, its local transform is the identity.
  std::optional<size_t> placed_like;
};

// Indices are into the scene's nodes.
struct NodeChanges {
  std::map<size_t, NodeChange> changed;
  std::vector<NewNode> added;
  PatchedEdits patched;  // One for each edit.
};

NodeChanges node_changes(const Scene& scene, const Asset& asset, const Edits& edits,
                         const ImportSettings& settings);

// Removes the suffixes that make a render mesh its own collision. Throws WriteError.
NodeChange without_suffixes(const Scene& scene, size_t index);

// The shape's mesh in the space of a node.
Mesh in_node_space(const Shape& shape, const Transform& node_to_world);

}  // namespace hullcheck
