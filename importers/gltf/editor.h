// Edits a glTF document. New data is only appended to a buffer, so every old byte keeps its offset. The old
// JSON therefore stays valid if the side file is replaced first.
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

  // Stores the geometry and returns its mesh index. Overwrites the mesh at index `reference`, or adds a new
  // mesh if `reference` is null or that mesh is shared.
  size_t set_mesh(const Json& reference, const std::string& name, const Mesh& mesh, const Json& material);

  // Adds the node under `parent`. With no parent, adds it to each scene in which `beside` is a root node.
  size_t add_node(Json node, std::optional<NodeId> parent, NodeId beside);

  // A node that has children, or that something else refers to, stays as an empty.
  void remove_node(NodeId node);

  // Replaces the changed files in the project.
  void finish();

 private:
  bool has_other_users(const std::string& list, size_t index);
  void open_buffer();
  size_t add_accessor(std::string_view bytes, int target, Json accessor);

  const Document& document_;
  Project& project_;
  std::optional<size_t> buffer_;                            // The buffer that new data is appended to.
  std::map<std::string, std::map<size_t, size_t>> counts_;  // Of the references to each item, by list.
  std::string data_;                                        // All the bytes of that buffer.
};

}  // namespace hullcheck::gltf
