// A glTF document being changed. New data is only ever appended to a buffer: every old byte keeps its place,
// and the old JSON stays valid beside the new side file until it too is replaced.
#pragma once

#include "importers/gltf/document.h"
#include "importers/nodes/address.h"
#include "importers/project.h"

namespace hullcheck::gltf {

class Editor {
 public:
  Editor(const Document& document, Project& project);

  Json json;
  const Json& source() const { return document_.json; }

  // Appends to a list, given as a JSON pointer, and returns the item's index.
  size_t append(const std::string& list, Json item);

  // Gives `reference` a mesh with this geometry: the one it has, unless something else uses that too.
  // Returns the mesh's index.
  size_t set_mesh(const Json& reference, const std::string& name, const Mesh& mesh, const Json& material);

  // Under a node, or else at the top of the scenes that hold the node `beside`.
  size_t add_node(Json node, std::optional<NodeId> parent, NodeId beside);

  // A node that has children, or that something else refers to, stays as an empty.
  void remove_node(NodeId node);

  // Replaces the changed files in the project.
  void finish();

 private:
  void open_buffer();
  size_t add_accessor(std::string_view bytes, int target, Json accessor);

  const Document& document_;
  Project& project_;
  std::optional<size_t> buffer_;  // The one that grows.
  std::string data_;              // All its bytes.
};

}  // namespace hullcheck::gltf
